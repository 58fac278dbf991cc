// Child processes that end with this one, and waiting for a condition.
import {spawn} from 'node:child_process';
import {setTimeout as sleep} from 'node:timers/promises';

const PATIENCE_MS = 60000;

const children = new Set();
process.on('exit', () => children.forEach(child => child.kill('SIGKILL')));
for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => process.exit(1));
}

/** The child's `ended` resolves to its exit status. */
export function start(program, args, stdio) {
    const child = spawn(program, args, {stdio});
    children.add(child);
    child.ended = new Promise(resolve => child.on('exit', resolve));
    child.ended.then(() => children.delete(child));
    return child;
}

/** Returns the first truthy result. */
export async function until(what, attempt) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
        const result = await attempt();
        if (result) {
            return result;
        }
        if (Date.now() > deadline) {
            throw new Error(`gave up waiting for ${what}`);
        }
        await sleep(20);
    }
}
