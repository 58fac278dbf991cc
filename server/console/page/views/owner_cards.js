// What is shown beside an owner's slots: the selected stack, and mail.
import {isInCatalog, itemName, itemOf} from '../api/catalog.js';
import {worldTimeIn} from '../api/clock.js';
import {addressOf} from '../ui/address.js';
import {itemArt} from '../ui/art.js';
import {h} from '../ui/dom.js';
import {badge, button, facts, unfolding} from '../ui/parts.js';
import {digits, foreign, moment} from '../ui/text.js';
import {countdown} from '../ui/ticking.js';
import {chip, dataBlock, partyLink, serialLink, unitsLine} from '../ui/units.js';
import {freshnessFacts} from './freshness.js';

/**
 * @param {import('./shelves.js').Place | undefined} place
 * @param {() => void} remove
 */
export function stackDetails(place, remove) {
    if (!place) {
        return h('p', {class: 'muted'}, 'Select a stack to see its tags, data and history.');
    }
    const {shelf, stack} = place;
    const item = itemOf(stack.item);
    const tags = Object.entries(stack.tags ?? {});
    return h('div', {class: 'flow tight'},
        h('div', {class: 'portrait'}, itemArt(stack.item), h('div', {},
            h('strong', {}, foreign(itemName(stack.item))),
            h('a', {href: addressOf('economy', {item: stack.item}), title: 'Its supply'},
                h('code', {}, foreign(stack.item))),
            !isInCatalog(stack.item) && badge('not in the catalog', 'warning'))),
        item.description && h('p', {class: 'muted'}, foreign(item.description)),
        facts([
            ['Count', digits(stack.count)],
            ['Slot', shelf.isHeld ? 'held for crafting'
                : foreign(`${shelf.key}:${shelf.slotNames?.[stack.slot] ?? stack.slot}`)],
            ['Serial', stack.serial !== undefined && serialLink(stack.serial)],
            ['Bound to', stack.bound_to && foreign(stack.bound_to)],
            ...freshnessFacts(stack),
        ]),
        tags.length > 0 && [h('h3', {}, 'Tags'), h('div', {class: 'line'},
            tags.map(([name, value]) => chip(foreign(name), ` ${digits(value)}`)))],
        stack.data_text !== undefined && [h('h3', {}, 'Data'), dataBlock(stack.data_text)],
        stack.contents && [h('h3', {}, 'Contents'), unfolding(stack.contents, 8, unitsLine)],
        h('div', {class: 'row'},
            stack.serial !== undefined &&
                h('a', {class: 'button', href: addressOf('history', {serial: stack.serial})}, 'Its history'),
            !shelf.isHeld && button('Remove stack', remove, {icon: 'minus', id: 'remove-stack'})));
}

/** @param {Api.Letter[]} letters */
export function letterList(letters) {
    if (letters.length === 0) {
        return h('p', {class: 'muted'}, 'The mailbox is empty.');
    }
    const newestFirst = letters.map(letter => ({...letter, endsMs: worldTimeIn(letter.seconds)})).reverse();
    return unfolding(newestFirst, 4, letter => h('div', {class: 'letter'},
        h('div', {class: 'spread'},
            letter.sender ? partyLink({player: letter.sender})
                : h('b', {}, letter.is_returned ? 'Returned' : 'The game'), ' ',
            h('small', {}, moment(letter.unix_ms))),
        letter.text && h('q', {}, foreign(letter.text)),
        unfolding(letter.stacks, 3, unitsLine),
        letter.seconds > 0 && h('small', {class: 'muted'},
            countdown(letter.endsMs, left => `Expires in ${left}`, 'Expired'))));
}
