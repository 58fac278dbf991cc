// The frame around the views: navigation, who is signed in, and whether the server is there.
import {forgetCatalog} from '../api/catalog.js';
import {Refusal} from '../api/client.js';
import {signOut} from '../api/session.js';
import {onStatus, server} from '../api/status.js';
import {latestOnly} from '../api/waiting.js';
import {addressOf, currentAddress, go} from '../ui/address.js';
import {avatar} from '../ui/art.js';
import {fill, fillIfChanged, h} from '../ui/dom.js';
import {icon} from '../ui/icons.js';
import {badge, button, heading, notice} from '../ui/parts.js';
import {empty} from '../ui/states.js';
import {duration, foreign} from '../ui/text.js';
import {catalogView} from './catalog.js';
import {chestsView, playersView} from './directory.js';
import {economyView} from './economy.js';
import {historyView} from './history.js';
import {mailingsView} from './mailings.js';
import {overviewView} from './overview.js';

/**
 * To add a view, add a line here.
 * @type {{section: string, label: string, icon: import('../ui/icons.js').IconName,
 *     view: (visit: Visit) => Content}[]}
 */
const SECTIONS = [
    {section: '', label: 'Overview', icon: 'overview', view: overviewView},
    {section: 'players', label: 'Players', icon: 'players', view: playersView},
    {section: 'chests', label: 'Chests', icon: 'chests', view: chestsView},
    {section: 'history', label: 'History', icon: 'history', view: historyView},
    {section: 'economy', label: 'Economy', icon: 'economy', view: economyView},
    {section: 'catalog', label: 'Catalog', icon: 'catalog', view: catalogView},
    {section: 'mail', label: 'Mail to all', icon: 'mail', view: mailingsView},
];

function notFound() {
    return [heading('Not found', ''), empty('There is no such view', h('a', {href: '#/'}, 'To the overview'))];
}

/** @param {AbortSignal} signal */
function identity(signal) {
    const who = h('div', {class: 'who'});
    onStatus(signal, () => {
        if (!server.status) {
            return;
        }
        const {name, role, expires_at, unix_ms} = server.status;
        const seconds = Math.max(expires_at - unix_ms / 1000, 0);
        const left = duration(seconds);
        fillIfChanged(who, [name, role, left], () => [
            avatar({kind: 'player', name}),
            h('div', {}, h('b', {}, foreign(name)), ' ', badge(role, 'accent'), ' ',
                h('small', {class: seconds < 120 ? 'destroyed' : 'muted'}, `Ticket ends in ${left}`)),
        ]);
    });
    return h('footer', {}, who, button('Sign out', () => signOut(), {icon: 'leave', tone: 'quiet'}));
}

function trouble() {
    if (server.trouble instanceof Refusal) {
        return ['The server refuses to say how it is. ', server.trouble.message];
    }
    if (server.trouble) {
        return ['Disconnected. ', 'What you see may be out of date. It catches up when the server is back.'];
    }
    return server.status?.ready === false && ['The server is not ready. ', 'Changes wait until it can save.'];
}

/** @param {AbortSignal} signal */
function connectionBanner(signal) {
    const banner = h('div', {class: 'banner', role: 'status'});
    onStatus(signal, () => {
        if (server.trouble instanceof Refusal && server.trouble.problem.status === 403) {
            signOut('not_allowed');
            return;
        }
        if (server.trouble) {
            // It may come back with another.
            forgetCatalog();
        }
        const words = trouble();
        fillIfChanged(banner, words, () => words && notice('warning', h('strong', {}, words[0]), words[1]));
    });
    return banner;
}

/** @param {KeyboardEvent} event */
function searchOnSlash(event) {
    const isTyping = event.target instanceof Element &&
        event.target.closest('input:not([type=checkbox]), textarea, select, dialog');
    if (event.key !== '/' || isTyping || event.ctrlKey || event.metaKey || event.altKey) {
        return;
    }
    event.preventDefault();
    const search = document.getElementById('search');
    if (search) {
        search.focus();
    } else {
        go(addressOf('players'));
    }
}

/**
 * Gives the focus back to the control that had it, if the new view has its like, as when only a filter or
 * the page has changed. Such a control may come only once something has loaded.
 * @param {HTMLElement} main
 * @param {string} id
 * @param {AbortSignal} signal
 */
function placeFocus(main, id, signal) {
    const place = () => {
        if (document.activeElement === main) {
            (document.getElementById(id) ?? main.querySelector('[data-first]'))?.focus({preventScroll: true});
        }
    };
    main.focus({preventScroll: true});
    main.addEventListener('loaded', place, {signal});
    place();
}

/** @param {AbortSignal} signal */
export function showShell(signal) {
    const main = h('main', {class: 'flow', tabindex: -1});
    const links = SECTIONS.map(entry => h('a', {href: addressOf(entry.section)}, icon(entry.icon), entry.label));
    const nextVisit = latestOnly(signal);
    let lastPath = '';

    function visit() {
        if (signal.aborted) {
            return;
        }
        const address = currentAddress();
        const entry = SECTIONS.find(({section}) => section === address?.section);
        const path = location.hash.split('?')[0];
        const visitSignal = nextVisit();
        const focusedId = path === lastPath ? document.activeElement?.id : '';
        lastPath = path;
        links.forEach((link, i) => link.setAttribute('aria-current', SECTIONS[i] === entry ? 'page' : 'false'));
        fill(main, address && entry ? entry.view({...address, signal: visitSignal}) : notFound());
        scrollTo(0, 0);
        placeFocus(main, focusedId ?? '', visitSignal);
    }

    fill(document.body, h('div', {class: 'shell'},
        h('aside', {},
            button('Skip to the view', () => main.focus(), {tone: 'skip'}),
            h('div', {class: 'brand'}, h('img', {src: '/console/icon.svg', alt: ''}), 'Coffer'),
            h('nav', {'aria-label': 'Views'}, links), identity(signal)),
        h('div', {class: 'stage'}, connectionBanner(signal), main),
        h('div', {id: 'toasts', role: 'status'})));
    addEventListener('hashchange', visit, {signal});
    addEventListener('keydown', searchOnSlash, {signal});
    visit();
}
