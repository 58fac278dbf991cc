// The console's two parsers, on random input from a fixed seed.
import assert from 'node:assert/strict';

const ROUNDS = 500;
const AWKWARD = ['"', '\\', '{', '}', '[', ']', ',', ':', ' ', '\n', '\r', 'data:', 'event: end', 'é', '😀'];

let seed = 1;
function below(limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

function several(make) {
    return Array.from({length: below(5)}, make);
}

function randomText() {
    return several(() => AWKWARD[below(AWKWARD.length)]).join('');
}

function randomValue(depth = 0) {
    const makers = [randomText, () => below(1000) - 500, () => null, () => several(() => randomValue(depth + 1)),
        () => Object.fromEntries(several(() => [randomText(), randomValue(depth + 1)]))];
    return makers[below(depth < 3 ? makers.length : 3)]();
}

export const PARSER_JOBS = {
    async 'events are read in any pieces, and data is indented as it is'({world, browser}) {
        const tab = await browser.open(`${world.url}/`);
        await tab.sees('#ticket');
        const values = Array.from({length: ROUNDS}, () => randomValue());

        const stream = values.map((value, i) => [': alive', '', 'event: record', `id: ${i}`,
            ...JSON.stringify(value, null, below(2)).split('\n').map(line => `data: ${line}`), '', '',
        ].join(below(2) ? '\n' : '\r\n')).join('');
        const pieces = [];
        for (let rest = [...stream]; rest.length;) {
            pieces.push(rest.splice(0, below(40)).join(''));
        }
        const events = await tab.run(async pieces => {
            const {eventParser} = await import('/console/api/stream.js');
            const events = [];
            pieces.forEach(eventParser((type, data) => events.push([type, JSON.parse(data)])));
            return events;
        }, pieces);
        assert.deepEqual(events, values.map(value => ['record', value]));

        const texts = await tab.run(async texts => texts.map((await import('/console/ui/text.js')).indented),
            values.map(value => JSON.stringify(value, null, below(4))));
        assert.deepEqual(texts, values.map(value => JSON.stringify(value, null, 2)));
    },
};
