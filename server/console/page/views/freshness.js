// How far a stack is from spoiling.
import {itemOf} from '../api/catalog.js';
import {worldNow} from '../api/clock.js';
import {h} from '../ui/dom.js';
import {digits, duration} from '../ui/text.js';
import {tickingBar, tickingText} from '../ui/ticking.js';
import {itemLabel} from '../ui/units.js';

/**
 * A stack keeps its age when its item stops spoiling, but then that means nothing.
 * @param {Api.Stack} stack
 */
function hasAge(stack) {
    return (stack.spoils_at_ms ?? stack.fresh_for_ms) !== undefined && !!itemOf(stack.item).spoils_after;
}

/**
 * Where it lies now.
 * @param {Api.Stack} stack
 */
function secondsLeft(stack) {
    return Math.max(stack.fresh_for_ms ?? Number(stack.spoils_at_ms) - worldNow(), 0) / 1000;
}

/**
 * From 1, when it is new, to 0. Whole percents spare a chest full of food from being drawn at each tick.
 * @param {Api.Stack} stack
 */
function freshness(stack) {
    const share = secondsLeft(stack) / (stack.slowing ?? 1) / itemOf(stack.item).spoils_after;
    return Math.min(Math.ceil(100 * share) / 100, 1);
}

/** @param {Api.Stack} stack */
export function freshnessBar(stack) {
    const look = stack.fresh_for_ms === undefined ? 'freshness' : 'freshness stopped';
    return hasAge(stack) && tickingBar(h('i', {class: look}), () => freshness(stack));
}

/**
 * @param {Api.Stack} stack
 * @returns {[string, Content][]}
 */
export function freshnessFacts(stack) {
    if (!hasAge(stack)) {
        return [];
    }
    const isStopped = stack.fresh_for_ms !== undefined;
    const product = itemOf(stack.item).spoils_into;
    return [
        ['Freshness', tickingText(() => `${Math.round(100 * freshness(stack))}%`)],
        ['Spoils', isStopped ? 'not while it is here'
            : tickingText(() => `in ${duration(Math.ceil(secondsLeft(stack)))}`)],
        ['Keeps', !!stack.slowing && `${digits(stack.slowing)} times as long here`],
        ['Turns into', product ? itemLabel(product) : 'nothing'],
    ];
}
