// A whole inventory screen. Clicks become requests, and each snapshot is drawn. Nothing else holds state.
import {OWN, createClient} from 'coffer-client';
import {drawContainers, drawList, drawStack} from './draw.js';

/** @type {(id: string) => HTMLElement} */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => string} */
const textOf = id => /** @type {HTMLInputElement} */ (byId(id)).value.trim();

const client = await createClient();

/** @param {Promise<import('coffer-client').Answer>} request */
async function report(request) {
    const {ok, message} = await request;
    byId('notice').textContent = ok ? '' : message;
}

/** @type {(slot: import('coffer-client').Slot, event: MouseEvent) => void} */
function clickSlot(slot, event) {
    event.preventDefault();
    if (event.type === 'contextmenu') {
        report(client.rightClick(slot));
    } else if (event.shiftKey) {
        report(client.shiftClick(slot, client.getSnapshot().chests[0]?.handle));
    } else {
        report(client.click(slot));
    }
}

function drawRecipes() {
    /** @type {(units: readonly import('coffer-client').Units[]) => string} */
    const words = units => units.map(({item, count}) => `${count} ${item.name}`).join(', ');
    drawList(byId('recipes'), 'button', client.recipes(), (button, {key, inputs, outputs}) => {
        button.textContent = words(outputs) || key; // a recipe that gives only loot has no outputs
        button.dataset.needs = words(inputs);
        button.disabled = client.craftable(key) === 0;
        button.onclick = () => report(client.craft(key));
    });
}

client.subscribe(({state, trouble, own, chests: [chest]}) => {
    const isPlaying = own !== null && (state === 'ready' || state === 'connecting');
    byId('login').hidden = isPlaying;
    byId('game').hidden = !isPlaying;
    byId('status').dataset.state = state;
    byId('status').textContent = state === 'ready' ? 'Online' :
        state === 'connecting' ? 'Connecting…' : trouble?.message ?? 'Offline';
    byId('name').textContent = own?.name ?? '';
    byId('open').textContent = chest ? 'Close' : 'Open';
    drawContainers(byId('own'), own, clickSlot);
    drawContainers(byId('chest'), chest, clickSlot);
    drawRecipes();
    const held = own?.containers.cursor.slots[0].stack ?? null;
    byId('held').hidden = !held || !isPlaying;
    drawStack(byId('held'), held);
});

byId('login').onsubmit = event => {
    event.preventDefault();
    client.connect(textOf('server'), textOf('ticket'));
};
byId('opening').onsubmit = event => {
    event.preventDefault();
    const [chest] = client.getSnapshot().chests;
    report(chest ? client.close(chest.handle) : client.open(textOf('chest-name')));
};
byId('sort').onclick = () => report(client.sort(OWN, 'main'));
document.onpointermove = ({clientX, clientY}) => {
    byId('held').style.translate = `${clientX}px ${clientY}px`;
};
