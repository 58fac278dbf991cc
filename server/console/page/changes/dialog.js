// The dialog through which every change goes. It shows a dry run of what its fields say, and applies just
// that plan: the same members, under the guard that the plan was made with, and at most once.
import {isPassing, Refusal, request, RETRY_MS} from '../api/client.js';
import {requestOnce} from '../api/once.js';
import {server} from '../api/status.js';
import {childOf, latestOnly, pause} from '../api/waiting.js';
import {fill, h} from '../ui/dom.js';
import {button, field, notice, textInput, toast} from '../ui/parts.js';
import {failure, loading, refused} from '../ui/states.js';

const TYPING_MS = 200;

/**
 * @typedef {object} Plan
 * @property {string} name the request's
 * @property {Api.Members} members
 * @property {Api.Integer} [revision] that the owner must still have
 * @property {(dryAnswer: Api.Answer) => Content} describe
 * @property {(answer: Api.Answer) => Content} done runs after a success, and says what was done
 * @property {(answer: Api.Answer) => Content} [result] what no dry run can tell. The dialog stays open to show it.
 *
 * @typedef {object} Change
 * @property {Content} title
 * @property {string} verb for the button
 * @property {(signal: AbortSignal) => Promise<Plan>} plan is called whenever the fields are valid and new
 * @property {Content} [fields]
 * @property {boolean} [isDestructive]
 * @property {boolean} [isQuery] such a request is safe to repeat, and takes neither a key nor a reason
 * @property {string} [consent] must be ticked first
 * @property {(problem: Api.Problem) => Content} [advise] says how to go on after a refusal
 */

/** @param {Api.Problem} problem */
function adviseOnRole(problem) {
    return problem.status === 403 &&
        h('p', {}, `You are signed in as ${server.status?.role}. Ask someone whose role may do this.`);
}

class ChangeDialog {
    /** @type {Plan | null} The one on show, if the server would accept it. */
    #plan = null;
    #isApplying = false;

    /**
     * @param {Change} change
     * @param {AbortSignal} viewSignal
     */
    constructor(change, viewSignal) {
        this.change = change;
        this.life = childOf(viewSignal);
        this.nextPlanning = latestOnly(this.life.signal);
        const mustSayWhy = server.status?.role === 'support';
        this.why = textInput({name: 'why', maxlength: 256, required: mustSayWhy, pattern: '.*\\S.*'});
        this.inputs = h('div', {class: 'fields', oninput: () => this.#review(TYPING_MS)}, change.fields);
        this.outcome = h('div', {class: 'plan', 'aria-live': 'polite'});
        this.confirm = h('button', {class: `button ${change.isDestructive ? 'danger' : 'primary'}`},
            change.verb);
        const whyLabel = mustSayWhy ? 'Reason' : 'Reason (optional)';
        this.controls = h('fieldset', {},
            this.inputs, this.outcome,
            !change.isQuery && field(whyLabel, this.why, 'The ledger keeps it, with your name.'),
            change.consent && h('label', {class: 'check'},
                h('input', {type: 'checkbox', name: 'consent', required: true}), change.consent));
        const cancel = button('Cancel', () => this.life.abort());
        this.dialog = h('dialog', {'aria-labelledby': 'dialog-title', onclose: () => this.life.abort()},
            h('form', {onsubmit: event => this.#submit(event)},
                h('h2', {id: 'dialog-title'}, change.title), this.controls,
                h('footer', {}, cancel, this.confirm)));
        // The Enter that opened it must not, by being held, also confirm it.
        this.dialog.addEventListener('keydown', event => {
            if (event.key === 'Enter' && event.repeat) {
                event.preventDefault();
            }
        });
        this.life.signal.addEventListener('abort', () => this.#close());
    }

    open() {
        document.body.append(this.dialog);
        this.dialog.showModal();
        this.#review(0);
    }

    #close() {
        this.dialog.close();
        this.dialog.remove();
        if (this.#isApplying) {
            toast('No answer has come, so the change may have been made. It is safe to ask for it again.');
        }
    }

    /** @param {Plan | null} plan */
    #offer(plan) {
        this.#plan = plan;
        // Unlike `disabled`, this keeps the focus on the button.
        this.confirm.setAttribute('aria-disabled', String(!plan));
    }

    /** @param {unknown} error */
    #explain(error) {
        if (error instanceof Refusal && !isPassing(error)) {
            return refused(error.problem, adviseOnRole(error.problem), this.change.advise?.(error.problem));
        }
        return failure(error);
    }

    /**
     * @param {number} delayMs
     * @param {Content} [preface]
     */
    async #review(delayMs, preface) {
        const signal = this.nextPlanning();
        this.#offer(null);
        this.outcome.setAttribute('aria-busy', 'true');
        await pause(delayMs, signal);
        while (!signal.aborted) {
            const {plan, shown, isSettled} = await this.#dryRun(signal);
            if (signal.aborted) {
                return;
            }
            fill(this.outcome, preface, shown);
            this.outcome.removeAttribute('aria-busy');
            this.#offer(plan);
            if (isSettled) {
                return;
            }
            await pause(RETRY_MS, signal);
        }
    }

    /**
     * @param {AbortSignal} signal
     * @returns {Promise<{plan: Plan | null, shown: Content, isSettled: boolean}>}
     */
    async #dryRun(signal) {
        if (this.inputs.querySelector(':invalid')) {
            const hint = h('p', {class: 'muted'}, 'Fill in the fields to see what will happen.');
            return {plan: null, shown: hint, isSettled: true};
        }
        if (!this.outcome.hasChildNodes()) {
            fill(this.outcome, loading('Asking what would happen…'));
        }
        try {
            const plan = await this.change.plan(signal);
            const members = {...plan.members, if_revision: plan.revision, dry_run: true};
            const answer = await request(plan.name, members, signal);
            const shown = [h('h3', {}, 'What will happen'), plan.describe(answer)];
            return {plan, shown, isSettled: true};
        } catch (error) {
            const isOvertaken = error instanceof Refusal && error.problem.reason === 'stale_revision';
            return {plan: null, shown: this.#explain(error), isSettled: !isPassing(error) && !isOvertaken};
        }
    }

    /** @param {Event} event */
    #submit(event) {
        event.preventDefault();
        if (this.#plan) {
            this.#apply(this.#plan);
        } else if (!this.#isApplying) {
            this.#review(0);
        }
    }

    /** @param {boolean} isApplying */
    #setApplying(isApplying) {
        this.#isApplying = isApplying;
        this.confirm.focus();
        this.controls.disabled = isApplying;
    }

    /**
     * Asks until there is an answer. Returns null if the dialog was closed first.
     * @param {Plan} plan
     */
    async #send(plan) {
        const {signal} = this.life;
        const options = {if_revision: plan.revision, why: this.why.value.trim() || undefined};
        while (!signal.aborted) {
            try {
                return await (this.change.isQuery ? request(plan.name, plan.members, signal)
                    : requestOnce(plan.name, plan.members, options, signal));
            } catch (error) {
                if (!isPassing(error)) {
                    throw error;
                }
            }
            if (!this.outcome.querySelector('.unanswered')) {
                this.outcome.append(h('div', {class: 'unanswered'}, notice('warning',
                    h('strong', {}, 'No answer yet. '), 'Asking again; it cannot happen twice.')));
            }
            await pause(RETRY_MS, signal);
        }
        return null;
    }

    /** @param {Plan} plan */
    async #apply(plan) {
        this.#offer(null);
        this.#setApplying(true);
        let answer;
        try {
            answer = await this.#send(plan);
        } catch (error) {
            this.#setApplying(false);
            if (error instanceof Refusal && error.problem.reason === 'stale_revision') {
                this.#review(0, notice('warning', h('strong', {}, 'Nothing was done. '),
                    'The inventory changed while you were looking. This is the plan now.'));
            } else {
                fill(this.outcome, this.#explain(error));
            }
            return;
        }
        if (answer) {
            this.#isApplying = false;
            this.#finish(plan, answer);
        }
    }

    /**
     * @param {Plan} plan
     * @param {Api.Answer} answer
     */
    #finish(plan, answer) {
        const remark = answer.repeated && ' An earlier try had done it, so it happened once.';
        if (!plan.result) {
            this.life.abort();
            toast(plan.done(answer), remark);
            return;
        }
        const close = button('Close', () => this.life.abort(), {tone: 'primary'});
        fill(this.dialog, h('div', {class: 'fields'}, h('h2', {id: 'dialog-title'}, plan.done(answer)),
            h('div', {class: 'plan', id: 'dialog-result'}, plan.result(answer), remark), h('footer', {}, close)));
        close.setAttribute('aria-describedby', 'dialog-result');
        close.focus();
    }
}

/**
 * @param {Change} change
 * @param {AbortSignal} signal closes the dialog
 */
export function openChange(change, signal) {
    new ChangeDialog(change, signal).open();
}
