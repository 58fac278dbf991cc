// Loot tables, their odds, and rolling them.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {CONFIRM, READY} from './support_jobs.js';
import {MARKUP} from './world.js';

// Runs in the page.
async function oddsOf(key) {
    const [{entryOf}, {oddsOfTable}] =
        await Promise.all([import('/console/api/catalog.js'), import('/console/api/odds.js')]);
    return [...oddsOfTable(entryOf('loot_tables', key))].map(([item, {chance, mean}]) => [item, 100 * chance, mean]);
}

/** For each table, its key and the rows that `cofferd check` prints, to 6 digits. */
function checkedOdds() {
    const printed = execFileSync('cofferd', ['check', 'catalog.json'], {encoding: 'utf8', stdio: 'pipe'});
    return printed.split('loot table ').slice(1).map(block => [
        block.slice(0, block.indexOf(':')),
        [...block.matchAll(/^ {2}(\S+): (\S+)%, mean (\S+)$/gm)]
            .map(([, item, ...odds]) => [item, ...odds.map(Number)]),
    ]);
}

export const LOOT_JOBS = {
    async 'a loot table shows its odds, and is rolled'({world, signIn}) {
        await world.play('game layout ulla tiny\ngame chest @crate 9');
        const tab = await signIn('support', 'catalog?list=loot_tables');
        await tab.click('summary', 'wolf');
        await tab.sees('.picks');
        assert.deepEqual(await tab.names('.picks li'),
            ['Raw Meat × 1 to 3 always', 'Green Herb × 1 37.5%', 'treasure × 1 12.5%', 'Nothing 50%']);
        await tab.sees('.odds li', 'Green Herb mean 0.5625 49.22%');
        const tables = checkedOdds();
        assert.ok(tables.some(([key, rows]) => key === 'boss' && rows.length > 5));
        for (const [key, rows] of tables) {
            const shown = await tab.run(oddsOf, key);
            assert.deepEqual(shown.map(([item]) => item), rows.map(([item]) => item));
            const isClose = (row, i) => [1, 2].every(column => Math.abs(row[column] / rows[i][column] - 1) < 1e-5);
            assert.ok(shown.every(isClose), `${key}: ${shown} is not ${rows}`);
        }

        await tab.click('.picks a', 'treasure');
        await tab.sees('.picks li', 'Iron Sword × 1 durability 50 to 100 10%');
        await tab.go(`${world.url}/#/catalog?list=loot_tables&open=wolf`);
        await tab.sees('.picks li', 'Raw Meat');
        await tab.click('button', 'Roll');
        await tab.press(...'crate');
        await tab.sees('.plan', 'This makes one');
        await tab.tabTo('[name=place]');
        await tab.press('ArrowDown');
        await tab.sees('.plan', 'for chest crate');
        await tab.fill('[name=why]', 'event');
        await tab.click(CONFIRM);
        await tab.sees('dialog h2', 'Rolled wolf for crate');
        await tab.sees('.plan li', `${await world.count({chest: 'crate'}, 'meat')} Raw Meat`);
        await tab.press('Enter');
        await tab.seesNo('dialog');

        await tab.go(`${world.url}/#/players/ulla`);
        const roll = async (typed, isLetter, plan) => {
            await tab.click('button', 'Roll loot');
            await tab.press(typed, 'Tab', ...(isLetter ? ['ArrowDown', 'Tab', 'Tab', ...'won'] : []));
            await tab.sees('.plan', plan);
            await tab.fill('[name=why]', 'x');
            await tab.click(READY);
        };
        await roll('d', true, '1 roll of dud for mailbox ulla');
        await tab.sees('.plan', 'Nothing dropped, so no letter was sent.');
        await tab.press('Escape');
        await roll('<', true, `1 roll of ${MARKUP} for mailbox ulla`);
        await tab.click('button', 'Close');
        await tab.sees('.letter', 'won 1 Iron Sword');
        await roll('<', false, `1 roll of ${MARKUP} for ulla`);
        await tab.sees('.plan', '3 Iron Sword 1 stack did not fit.');
        await tab.sees('.records tr', 'Roll letter');
        assert.equal(await tab.run(() => document.querySelector('main img, dialog img')), null);
    },
};
