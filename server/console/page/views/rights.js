// Who may do what in a chest, and a player's groups, banks and flags.
import {worldTimeIn} from '../api/clock.js';
import {h} from '../ui/dom.js';
import {icon} from '../ui/icons.js';
import {button} from '../ui/parts.js';
import {digits, exactDuration, foreign} from '../ui/text.js';
import {countdown} from '../ui/ticking.js';
import {chip, partyLink} from '../ui/units.js';

const GROUP_PREFIX = 'group:';

/** @param {string} name */
function groupLabel(name) {
    return h('span', {class: 'party', title: 'group'},
        icon('group'), h('span', {class: 'unseen'}, 'group '), foreign(name));
}

/** @param {Api.Right} right */
function terms({verbs, container, quota, period = 0}) {
    return h('div', {class: 'line terms'},
        chip(verbs?.join(', ') ?? 'anything'),
        container && chip('in ', foreign(container)),
        !!quota && chip(`withdraws ${digits(quota)} per ${exactDuration(period)}`));
}

/**
 * @param {Content} holder
 * @param {Api.Right} right
 * @param {Content} [below]
 */
function rightRow(holder, right, below) {
    return h('li', {},
        h('div', {class: 'spread'}, holder, ' ', h('span', {class: 'muted'},
            right.seconds ? countdown(worldTimeIn(right.seconds), left => `${left} left`, 'ended') : 'no end',
            right.with_session && ', with the game’s session')),
        below);
}

/**
 * @param {Api.Right[]} ofGroups
 * @param {Api.Right[]} ofPlayers
 */
function chestRows(ofGroups, ofPlayers) {
    return [
        ...ofGroups.map(right => rightRow(groupLabel(right.name), right, terms(right))),
        ...ofPlayers.map(right => rightRow(partyLink({player: right.name}), right, terms(right))),
    ];
}

/** @param {Api.Right[]} rights such as `bank:stash`, `flag:mail` and `group:recruits` */
function playerRows(rights) {
    const isGroup = (/** @type {Api.Right} */ right) => right.name.startsWith(GROUP_PREFIX);
    return [
        ...rights.filter(isGroup).map(right => rightRow(groupLabel(right.name.slice(GROUP_PREFIX.length)), right)),
        ...rights.filter(right => !isGroup(right)).map(right => rightRow(h('code', {}, foreign(right.name)), right)),
    ];
}

/**
 * @param {Api.Owner} owner
 * @param {Api.Right[]} rights
 * @param {Api.Right[]} ofGroups to a chest
 * @param {(() => void) | null} showMore
 */
export function rightsList(owner, rights, ofGroups, showMore) {
    const rows = owner.kind === 'chest' ? chestRows(ofGroups, rights) : playerRows(rights);
    if (rows.length === 0) {
        return h('p', {class: 'muted'},
            owner.kind === 'chest' ? 'No player or group has a right to it.' : 'No groups, banks or flags.');
    }
    return [h('ul', {class: 'lines rights'}, rows), showMore && button('Show more', showMore, {tone: 'link'})];
}
