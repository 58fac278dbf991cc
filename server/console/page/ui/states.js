// What is shown in place of something that is loading, empty, refused or out of reach.
import {Disconnected, isPassing, Refusal, RETRY_MS} from '../api/client.js';
import {pause} from '../api/waiting.js';
import {fill, h} from './dom.js';
import {icon} from './icons.js';
import {button, notice} from './parts.js';
import {foreign} from './text.js';

export function loading(label = 'Loading…') {
    return h('div', {class: 'state loading', role: 'status'}, h('span', {class: 'spinner'}), label);
}

/**
 * @param {string} title
 * @param {Content[]} advice
 */
export function empty(title, ...advice) {
    return h('div', {class: 'state'}, icon('empty'), h('strong', {}, title), h('p', {}, advice));
}

/**
 * @param {Api.Problem} problem
 * @param {Content[]} advice
 */
export function refused(problem, ...advice) {
    return notice('bad',
        h('strong', {}, 'The server refused: '), `${problem.title} (`, h('code', {}, problem.reason), ').',
        problem.detail && h('small', {class: 'muted'}, foreign(problem.detail)), advice);
}

/**
 * Rethrows what is the console's own fault.
 * @param {unknown} error
 * @param {() => void} [retry] is offered unless the error will pass by itself
 */
export function failure(error, retry) {
    if (error instanceof Disconnected) {
        return h('div', {class: 'state', role: 'status'}, icon('unplugged'),
            h('strong', {}, 'The server does not answer'), h('p', {}, 'This loads when it is back.'));
    }
    if (!(error instanceof Refusal)) {
        throw error;
    }
    const wayOn = isPassing(error) ? 'Trying again…' : retry && button('Try again', retry);
    return h('div', {role: 'alert'}, refused(error.problem, wayOn && h('p', {}, wayOn)));
}

/**
 * Fills the element with what `draw` fetches and builds, and tries again until the server answers. What the
 * element holds stays meanwhile, and fades if that takes long.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @param {() => Promise<Content>} draw
 */
export async function load(element, signal, draw) {
    if (!element.hasChildNodes()) {
        fill(element, loading());
    }
    element.setAttribute('aria-busy', 'true');
    while (!signal.aborted) {
        let content;
        let isSettled = true;
        try {
            content = await draw();
        } catch (error) {
            content = failure(error, () => load(element, signal, draw));
            isSettled = !isPassing(error);
        }
        if (signal.aborted) {
            return;
        }
        fill(element, content);
        element.removeAttribute('aria-busy');
        if (isSettled) {
            element.dispatchEvent(new Event('loaded', {bubbles: true}));
            return;
        }
        await pause(RETRY_MS, signal);
    }
}

/**
 * A new element that loads.
 * @param {AbortSignal} signal
 * @param {() => Promise<Content>} draw
 */
export function loaded(signal, draw) {
    const element = h('div', {class: 'flow'});
    load(element, signal, draw);
    return element;
}
