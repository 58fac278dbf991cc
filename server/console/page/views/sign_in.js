// The form that takes a ticket. The address stays as it is, so signing in returns to the same view.
import {signIn, whySignedOut} from '../api/session.js';
import {fill, h} from '../ui/dom.js';
import {field, notice} from '../ui/parts.js';

const EXPLANATIONS = new Map([
    ['ticket_expired', 'Your ticket has expired. Sign in with a new one to go on where you were.'],
    ['bad_proof', 'That ticket was not signed with this server’s secret.'],
    ['bad_ticket', 'That is not a ticket for this server. Check that all of it was copied.'],
    ['not_allowed', 'That ticket’s role cannot use the console. It must be viewer, support or game.'],
]);

export function showSignIn() {
    document.title = 'Sign in · Coffer';
    const reason = whySignedOut();
    const ticket = h('input', {id: 'ticket', type: 'password', autocomplete: 'off', required: true});
    /** @param {Event} event */
    function submit(event) {
        event.preventDefault();
        // A whole link will do too.
        signIn(ticket.value.trim().replace(/^.*#ticket=/, ''));
    }
    fill(document.body, h('main', {class: 'sign-in'}, h('form', {class: 'card', onsubmit: submit},
        h('img', {src: '/console/icon.svg', alt: '', width: 48, height: 48}),
        h('h1', {}, 'Sign in to Coffer'),
        reason && h('div', {role: 'alert'}, notice('warning', EXPLANATIONS.get(reason) ?? reason)),
        field('Ticket', ticket, 'It is kept only in this tab, until you close it or sign out.'),
        h('button', {class: 'button primary'}, 'Sign in'),
        h('h2', {}, 'How to get one'),
        h('p', {class: 'muted'}, 'Ask whoever has the server’s secret to run:'),
        h('pre', {class: 'data'},
            'coffer ticket YOUR_NAME --role support \\\n  --expires-in 28800 --secret-file SECRET'),
        h('p', {class: 'muted'}, 'A ', h('b', {}, 'viewer'), ' reads. ', h('b', {}, 'Support'),
            ' also grants, mails, kicks and undoes. The ', h('b', {}, 'game'), ' may do everything.'))));
    ticket.focus();
}
