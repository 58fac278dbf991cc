// A React page, for a bundler to build. Its query gives `server` and `ticket`.
import {StrictMode, createElement, memo, useSyncExternalStore} from 'react';
import {createRoot} from 'react-dom/client';
import {createClient} from 'coffer-client';

const query = new URLSearchParams(location.search);
const client = await createClient();
window.drawn = new Set();

const Slot = memo(({slot}) => {
    window.drawn.add(slot.index);
    return createElement('button', {onClick: () => client.click(slot)}, `${slot.index}: ${slot.stack?.count ?? 0};`);
});

function Inventory() {
    const {own} = useSyncExternalStore(client.subscribe, client.getSnapshot);
    return own?.containers.main.slots.map(slot => createElement(Slot, {key: slot.index, slot}));
}

createRoot(document.body.appendChild(document.createElement('main')))
    .render(createElement(StrictMode, null, createElement(Inventory)));
client.connect(query.get('server'), query.get('ticket'));
