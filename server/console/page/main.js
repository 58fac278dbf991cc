// Starts the console, and switches between the sign-in form and the views.
import {forgetCatalog} from './api/catalog.js';
import {currentTicket, onTicketChange, signIn} from './api/session.js';
import {watchStatus} from './api/status.js';
import {choice} from './changes/choice.js';
import {showShell} from './views/shell.js';
import {showSignIn} from './views/sign_in.js';

// A link's ticket leaves the address bar, and its entry in the tab's history, before anything is drawn.
function takeTicketFromAddress() {
    const prefix = '#ticket=';
    if (location.hash.startsWith(prefix)) {
        const ticket = location.hash.slice(prefix.length);
        history.replaceState(null, '', '#/');
        signIn(ticket);
    }
}

let screen = new AbortController();

function start() {
    screen.abort();
    screen = new AbortController();
    forgetCatalog();
    choice.clear();
    if (currentTicket()) {
        watchStatus(screen.signal);
        showShell(screen.signal);
    } else {
        showSignIn();
    }
}

takeTicketFromAddress();
addEventListener('hashchange', takeTicketFromAddress);
onTicketChange(start);
start();
