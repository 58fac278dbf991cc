// One record of the ledger, as a row of a table.
import {addressOf} from '../ui/address.js';
import {h} from '../ui/dom.js';
import {badge, unfolding} from '../ui/parts.js';
import {foreign, inWords, moment} from '../ui/text.js';
import {moveLine, partyLink} from '../ui/units.js';

const MOVES_SHOWN = 3;

/** @param {boolean} isChoosable */
export function recordHeader(isChoosable) {
    return h('thead', {}, h('tr', {},
        isChoosable && h('th', {}, h('span', {class: 'unseen'}, 'Chosen')),
        ['Record', 'Time (UTC)', 'Asked by', 'Cause', 'Moved'].map(title => h('th', {scope: 'col'}, title))));
}

/** @param {Api.LedgerRecord} record */
function asker({by, role}) {
    if (!by) {
        return h('span', {class: 'muted'}, 'Coffer');
    }
    return [h('a', {href: addressOf('history', {by}), title: 'All that they asked for'}, foreign(by)), ' ',
        role !== 'player' && role !== by && badge(role, role === 'support' ? 'accent' : '')];
}

/**
 * @param {Api.LedgerRecord} record
 * @param {Content} [chooser] its first cell holds this
 */
export function recordRow(record, chooser) {
    const labels = [record.key && !record.key.startsWith('console-') && ['key ', foreign(record.key)],
        record.world && ['world ', foreign(record.world)]];
    return h('tr', {class: record.undone_by ? 'undone' : undefined},
        chooser && h('td', {class: 'chooser'}, chooser),
        h('th', {scope: 'row'}, String(record.number)),
        h('td', {class: 'when'}, moment(record.unix_ms)),
        h('td', {class: 'asker'}, asker(record)),
        h('td', {class: 'cause'}, inWords(record.cause)),
        h('td', {class: 'moved'},
            unfolding(record.moves, MOVES_SHOWN, moveLine),
            record.moves.length === 0 && h('div', {class: 'line muted'},
                'Nothing moved', record.about && [' for ', partyLink(record.about)]),
            h('div', {class: 'line remarks'},
                !!record.undone_by && badge(`undone by record ${record.undone_by}`, 'warning'),
                record.why && h('q', {}, foreign(record.why)),
                labels.map(label => label && h('small', {class: 'muted'}, label)))));
}
