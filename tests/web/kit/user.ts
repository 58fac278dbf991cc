// What a user of TypeScript writes. It is only compiled, without the browser's types or Node's.
import {CofferError, OWN, createClient, makeTicket} from 'coffer-client';
import type {Answer, Client, Reason, Slot, Snapshot} from 'coffer-client';

// The contracts of React and Svelte.
declare function useSyncExternalStore<T>(subscribe: (onChange: () => void) => () => void, get: () => T): T;
interface Readable<T> {
    subscribe(this: void, run: (value: T) => void): () => void;
}

export async function play(): Promise<Reason> {
    const client: Client = await createClient({merged: true});
    const store: Readable<Snapshot> = client;
    store.subscribe(({own}) => own?.totals.wood);
    try {
        await client.connect('wss://play.example.com/v1/socket', await makeTicket({secret: 's', name: 'ann'}));
    } catch (error) {
        return error instanceof CofferError ? error.reason : 'unknown';
    }
    const {own} = useSyncExternalStore(client.subscribe, client.getSnapshot);
    const slot: Slot = own!.containers.main.slots[0];
    const answer: Answer = await client.move(slot, {inventory: OWN, index: 2}, {guard: own!});
    await client.close((await client.open('box')).value);
    await client.batch(steps => steps.addTo({chest: 'box', container: 'main'}, 'wood', 1n, 'mailed'), {key: 'k'});
    client.on('used', ({item, value}) => client.confirm(item!.key, value));
    for await (const {id} of client.records({owner: {player: 'ann'}})) {
        await client.undo([id]);
    }
    await client.allowGroup('bank', 'recruits', ['deposit', 'withdraw'], 'common', 20, 86400);
    client.freshness(slot.stack!) + client.progress(own!.orders[0]);

    // @ts-expect-error: there is no such verb
    client.allowChestOnly('bank', 'ann', ['take']);
    // @ts-expect-error: a count is no string
    client.craft('planks', '2');
    // @ts-expect-error: there is no such option
    client.click(0, {Key: 'k'});
    // @ts-expect-error: there is no such event
    client.on('use', () => {});
    // @ts-expect-error: there is no such reason
    answer.reason === 'no_space';
    // @ts-expect-error: a snapshot cannot be changed
    slot.stack!.count = 1;
    // @ts-expect-error: a slot may be empty
    slot.stack.count;
    // @ts-expect-error: a value may be a bigint
    Math.abs(answer.value);
    // @ts-expect-error: a step has no answer of its own
    client.batch(steps => steps.sync().then);
    return answer.reason;
}
