// The conformance suite's recordings, and what only a stand-in for the server can show.
import assert from 'node:assert/strict';
import {readFileSync, readdirSync} from 'node:fs';
import {test} from 'node:test';
import {setImmediate as settled} from 'node:timers/promises';
import {createClient, makeTicket} from 'coffer-client';
import {StandIn} from './stand_in.js';
import {Speaker} from './words.js';

const FOLDER = `${process.env.ROOT}/tests/conformance/recordings`;
const read = file => JSON.parse(readFileSync(`${FOLDER}/${file}`));

/** Plays the steps, and leaves the client as they left it. */
async function replay(context, {name, role, merges, steps}) {
    const ticket = await makeTicket({secret: 'any will do, since the runner is the server', name, role});
    const server = new StandIn(ticket);
    const client = await createClient({WebSocket: server.WebSocket, merged: merges, quietFrames: 30, timeoutMs: 60000});
    context.after(() => void client.disconnect());
    const events = [];
    const speaker = new Speaker(client, line => events.push(line));
    client.connect('ws://the.runner', ticket);
    let mirror = [];
    for (const [i, step] of steps.entries()) {
        if ('open' in step) {
            await server.open(Buffer.from(step.open, 'hex'));
        } else if ('receive' in step) {
            server.receive(Buffer.from(step.receive, 'hex'), step.altered);
        } else if ('close' in step) {
            server.close(step.close);
        } else if ('call' in step) {
            speaker.call(step.call);
        } else {
            Array.from({length: step.frames}, () => client.frame());
        }
        await settled();
        mirror = step.mirror ?? mirror;
        const sorted = lists => ({step: i + 1, lists: lists.map(lines => [...lines ?? []].sort())});
        assert.deepEqual(sorted([server.sends.splice(0), events.splice(0), speaker.mirror()]),
            sorted([step.sends, step.events, mirror]));
    }
    return {client, server};
}

for (const file of readdirSync(FOLDER)) {
    test(`the recording ${file} passes`, context => replay(context, read(file)));
}

function logIn(context) {
    const recording = read('game.json');
    const steps = recording.steps.slice(0, recording.steps.findIndex(({events}) => events?.includes('ready')) + 1);
    return replay(context, {...recording, steps});
}

test('after a logout, the link is left for the server to close', async context => {
    const {client, server} = await logIn(context);
    const left = client.disconnect();
    assert.deepEqual([server.sends, server.isOpen], [['goodbye'], true]);
    server.close(73);
    await left;
});

test('a value from 2^53 on comes as a bigint, and one below as a number', async context => {
    const {client, server} = await logIn(context);
    for (const [i, value] of [Number.MAX_SAFE_INTEGER, 2n ** 53n, 2n ** 63n - 1n].entries()) {
        const answer = client.supply('wood');
        const section = Buffer.alloc(30); // an `answer` with only its sequence and value
        section.writeUInt16LE(5);
        section.writeUInt32LE(24, 2);
        section.writeBigUInt64LE(BigInt(i + 1), 6);
        section.writeBigUInt64LE(BigInt(value), 15);
        server.receive(section);
        assert.equal((await answer).value, value);
    }
});
