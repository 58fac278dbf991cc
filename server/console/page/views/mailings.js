// Mail to every player, and how far each mailing has come.
import {loadCatalog} from '../api/catalog.js';
import {query, RETRY_MS} from '../api/client.js';
import {pause, whenVisible} from '../api/waiting.js';
import {openChange} from '../changes/dialog.js';
import {mailAll} from '../changes/giving.js';
import {fillIfChanged, h} from '../ui/dom.js';
import {badge, button, card, heading} from '../ui/parts.js';
import {empty, failure, loaded, loading} from '../ui/states.js';
import {plural} from '../ui/text.js';

/**
 * The server lists only mailings that are under way, and does not know how many letters each will have.
 * @param {Api.Integer} number
 * @param {Api.Integer | null} delivered null once it is over
 */
function progressRow(number, delivered) {
    return h('li', {class: 'mailing'},
        h('b', {}, `Mailing ${number}`), ' ',
        h('progress', {'aria-label': `Mailing ${number}`, value: delivered === null ? 1 : undefined}), ' ',
        delivered === null ? badge('finished', 'good') : h('span', {}, `${plural(delivered, 'letter')} so far`));
}

/** @param {Visit} visit */
export function mailingsView({signal}) {
    const list = h('div', {}, loading());
    /** @type {Set<Api.Integer>} All that this visit has started or seen under way. */
    const seen = new Set();

    async function watch() {
        while (!signal.aborted) {
            // One that starts during the query is not in its answer, though it is not over.
            const known = [...seen];
            try {
                const {entries} = await query('mailings', {}, signal);
                entries.forEach(entry => seen.add(entry.number));
                const over = known.filter(number => !entries.some(entry => entry.number === number));
                fillIfChanged(list, [entries, over], () => (entries.length + over.length === 0
                    ? empty('No mailing is under way', 'Send a gift, or make amends for an outage.')
                    : h('ul', {class: 'lines'}, entries.map(entry => progressRow(entry.number, entry.delivered)),
                        over.map(number => progressRow(number, null)))));
            } catch (error) {
                fillIfChanged(list, String(error), () => failure(error));
            }
            await pause(RETRY_MS, signal);
            await whenVisible(signal);
        }
    }

    const compose = () => openChange(mailAll(number => seen.add(number)), signal);
    return [
        heading('Mail to all', 'A letter with an item for every player, delivered while the world runs.',
            button('New mailing', compose, {icon: 'mail', tone: 'primary'})),
        loaded(signal, async () => {
            await loadCatalog(signal);
            watch();
            return card('Mailings', list);
        }),
    ];
}
