// Links that die, servers that are killed, and sessions that end.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import WebSocket from 'ws';
import {Relay} from './relay.js';
import {CATALOG, Stage, nextEvent, ok, until} from './stage.js';

const stage = new Stage(CATALOG);

// A bare `ws` tells the package of no pings, as a browser does not.
for (const [platform, options] of [['Node', {}], ['a browser', {WebSocket}]]) {
    test(`as in ${platform}, a link that dies without a word is replaced, whether idle or busy`, async context => {
        const relay = new Relay();
        const url = await relay.start(context, stage.socket);
        await stage.must('add', {player: platform, item: 'wood', count: 2});
        // The test moves the package's clock, so no deadline passes merely because the machine is slow.
        let now = performance.now();
        context.mock.method(performance, 'now', () => now);
        const client = await stage.join(context, platform, {url, timeoutMs: 100, ...options});
        async function loseLink() {
            const dials = relay.dials;
            relay.silence();
            await until('the loss to be noticed', () => {
                now += client.getSnapshot().state === 'ready' ? 50 : 0;
                return relay.dials > dials;
            });
        }
        await loseLink();
        await ok(client.sync());
        const lost = loseLink();
        const crafted = client.craft('planks');
        await lost;
        await ok(crafted);
        assert.deepEqual(client.getSnapshot().own.totals, {wood: 1, plank: 4});
    });
}

test('a quiet link that is alive is kept, and its probes change no snapshot', async context => {
    let now = performance.now();
    context.mock.method(performance, 'now', () => now);
    let messages = 0;
    class Counting extends WebSocket {
        constructor(url) {
            super(url);
            this.on('message', () => messages++);
        }
    }
    const client = await stage.join(context, 'idler', {timeoutMs: 100, WebSocket: Counting});
    const snapshot = client.getSnapshot();
    for (let probe = 0; probe < 5; probe++) {
        const before = messages;
        now += 150;
        await until('the answer to a probe', () => messages > before);
    }
    assert.equal(client.getSnapshot(), snapshot);
});

test('requests wait through a kill of the server, and each runs once', async context => {
    await stage.must('add', {player: 'patient', item: 'wood', count: 20});
    const client = await stage.join(context, 'patient');
    const crafts = Array.from({length: 10}, () => client.craft('planks'));
    await crafts[0];
    const lost = nextEvent(client, 'disconnected');
    await stage.stop('SIGKILL');
    await lost;
    const {state, trouble} = client.getSnapshot();
    assert.deepEqual([state, trouble.reason], ['connecting', 'connection_lost']);
    crafts.push(client.craft('planks'));
    await stage.start();
    await Promise.all(crafts.map(ok));
    assert.deepEqual([client.getSnapshot().own.totals, client.getSnapshot().trouble], [{wood: 9, plank: 44}, null]);
});

test('the server hears of a logout, and a player of a kick', async context => {
    const game = await stage.game(context);
    const [leaver, nuisance] = await Promise.all(['leaver', 'nuisance'].map(name => stage.join(context, name)));
    await ok(game.listen());
    const left = nextEvent(game, 'player_left');
    await leaver.disconnect();
    assert.deepEqual([(await left).player, (await left).reason], ['leaver', 'logged_out']);
    const ended = nextEvent(nuisance, 'ended');
    await ok(game.kick('nuisance'));
    assert.deepEqual([(await ended).reason, nuisance.getSnapshot().state], ['kicked', 'offline']);
});

test('a session that has expired goes on with a new ticket', async context => {
    await stage.stop('SIGTERM');
    process.env.COFFER_SESSION_LIFE = '1';
    await stage.start();
    const client = await stage.join(context, 'regular');
    await until('the session to end', () => client.getSnapshot().state === 'needs_ticket');
    assert.equal(client.setTicket('no ticket'), 'bad_ticket');
    assert.equal(client.setTicket(stage.ticket('regular', 'player')), 'ok');
    await nextEvent(client, 'connected');
});
