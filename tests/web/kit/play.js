// The runner for the conformance suite's live play.
import {readFileSync} from 'node:fs';
import {createClient} from 'coffer-client';
import {Speaker} from './words.js';

const {rounds, window, calls} = JSON.parse(readFileSync(process.env.COFFER_PLAY));
const say = line => console.log(`> ${line}`);
const client = await createClient();
const speaker = new Speaker(client, say);
await client.connect(process.env.COFFER_SERVER, process.env.COFFER_TICKET);

const unanswered = [];
for (const call of Array(rounds).fill(calls).flat()) {
    if (unanswered.length === window) {
        await unanswered.shift();
    }
    unanswered.push(speaker.call(call));
}
await Promise.all(unanswered);
await speaker.call('verify');
speaker.mirror().forEach(say);
await client.disconnect();
