// Pictures every view, in an empty world and in a large one, and prints how long each took to appear.
import {mkdirSync} from 'node:fs';
import {Browser} from './browser.js';
import {fillWorld, largeCatalog, THEFT} from './large_world.js';
import {until} from './processes.js';
import {CONFIRM, READY} from './support_jobs.js';
import {sampleCatalog, World} from './world.js';

const folder = process.argv[2];
mkdirSync(folder, {recursive: true});
const browser = new Browser();
let world;
let tab;

async function shoot(name) {
    await tab.seesNo('.loading, [aria-busy]');
    await until('animations to end', () => tab.run(() =>
        document.getAnimations().every(animation => animation.effect.getTiming().iterations === Infinity)));
    await tab.screenshot(`${folder}/${name}.png`);
}

async function show(view, selector) {
    const startMs = Date.now();
    await tab.go(`${world.url}/#/${view}`);
    await until(selector, () => tab.run(selector => !!document.querySelector(selector), selector));
    await tab.run(() => new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve))));
    console.log(`${String(Date.now() - startMs).padStart(6)} ms  #/${view}`);
}

function useTheme(value) {
    return tab.send('Emulation.setEmulatedMedia', {features: [{name: 'prefers-color-scheme', value}]});
}

async function shootEmptyWorld() {
    world = new World('empty', sampleCatalog());
    await world.start();
    tab = await browser.open(`${world.url}/`);
    await tab.sees('#ticket');
    await shoot('empty-sign-in');
    await tab.go(world.link('sam', 'support'));
    await tab.sees('.who', 'sam');
    for (const view of ['overview', 'players', 'chests', 'history', 'economy', 'catalog', 'mail', 'players/nobody']) {
        await show(view === 'overview' ? '' : view, 'h1');
        await tab.sees('.state:not(.loading), .entries');
        await shoot(`empty-${view.replace('/', '-')}`);
    }
    await world.stop('SIGTERM');
    await show('economy', '.banner .notice');
    await shoot('empty-disconnected');
    await browser.closeTabs();
}

const VIEWS = [
    ['players', 'players', '.tiles'],
    ['player', 'players/Rosalind?stack=$1', '.portrait'],
    ['players-search', 'players?prefix=ro', '.tiles'],
    ['player-grid', 'players/gus', '.board.grid'],
    ['chests', 'chests', '.tiles'],
    ['chest', 'chests/warehouse', '.slot'],
    ['history', 'history', 'td.chooser'],
    ['player-overflow', 'players/tom', '.overflow'],
    ['history-serial', 'history?serial=1', 'td.chooser'],
    ['economy', 'economy?item=gold', '.flows'],
    ['catalog', 'catalog', '.entries'],
    ['furnace', 'chests/forge', '.order'],
    ['loot', 'catalog?list=loot_tables&open=wolf', '.odds'],
    ['guild-chest', 'chests/guild_bank', '.terms'],
    ['player-crafting', 'players/Brewer?stack=main:3', '.order'],
    ['shop', 'catalog?list=shops&open=smith', '.sells'],
    ['overview', '', '.records td'],
];

async function shootViews(prefix) {
    for (const [name, view, selector] of VIEWS) {
        await show(view, selector);
        await shoot(`${prefix}-${name}`);
    }
}

async function shootDialogs() {
    await show('players/Rosalind', '.slot');
    await tab.click('button', 'Grant');
    await tab.type('po');
    await shoot('dialog-picker');
    await tab.press('Enter', 'Tab', '3');
    await tab.sees(READY);
    await shoot('dialog-grant');
    await tab.press('Escape');
    await tab.click('button', 'Erase');
    await shoot('dialog-erase-refused');

    await show('history?chest=guild_vault', 'td.chooser');
    await tab.click('.records input');
    await shoot('history-chosen');
    await tab.click('button', 'See the undo’s plan');
    await shoot('dialog-undo-missing');
    await tab.click('dialog a', 'later transfers');
    await tab.click('.records input:not(:checked)');
    await tab.click('button', 'See the undo’s plan');
    await shoot('dialog-undo');

    await tab.go(world.link('root', 'game'));
    await tab.sees('.who', 'root');
    await show('players/Rosalind', '.slot');
    await tab.click('button', 'Erase');
    await shoot('dialog-erase');
    await show('players/Brewer', '.order');
    await tab.click('button', 'Roll loot');
    await tab.fill('[name=count]', '20');
    await tab.sees('.plan', '20 rolls');
    await shoot('dialog-roll');
    await tab.click(CONFIRM);
    await tab.sees('.plan', 'This dropped');
    await shoot('dialog-rolled');
    await show('catalog?list=recipes', '.entries');
    await tab.click('button', 'Check and reload');
    await shoot('dialog-reload');
    await show('mail', '.state');
    await tab.click('button', 'New mailing');
    await tab.press(...'potion', 'Tab');
    await tab.click('label', 'cannot be stopped');
    await tab.sees(READY);
    await shoot('dialog-mail-all');
    await tab.click(CONFIRM);
    await tab.sees('.mailing', 'so far');
    await shoot('mail');
}

async function shootLargeWorld() {
    world = new World('large', largeCatalog());
    await world.start();
    await fillWorld(world);
    tab = await browser.open(world.link('sam', 'support'));
    await tab.sees('.who', 'sam');
    // Something for the charts to show.
    await world.launch('bench', '--clients', '40', '--seconds', '25', '--rate', '5', '--work', 'mixed').ended;
    await world.play(THEFT);
    const rosalind = world.launch('connect', 'Rosalind');
    await shootViews('light');
    await useTheme('dark');
    await shootViews('dark');
    await tab.send('Emulation.setScrollbarsHidden', {hidden: true});
    await tab.resize(1280, 880);
    await show('players/Rosalind?stack=$1', '.portrait');
    await shoot('readme');
    await tab.resize(400, 860);
    await shootViews('narrow');
    await tab.resize(1360, 860);
    await useTheme('light');
    await shootDialogs();
    rosalind.stdin.end();
    await rosalind.ended;
    await world.stop('SIGTERM');
}

try {
    await shootEmptyWorld();
    await shootLargeWorld();
} finally {
    await browser.close();
}
