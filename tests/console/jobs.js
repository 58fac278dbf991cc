// Runs the jobs, one after another, in one world. Each has players of its own. A job also fails if its tabs
// log anything that it does not expect, or ask for anything from elsewhere.
import assert from 'node:assert/strict';
import {Browser} from './browser.js';
import {FAULT_JOBS} from './fault_jobs.js';
import {LIVING_JOBS} from './living_jobs.js';
import {LOOT_JOBS} from './loot_jobs.js';
import {PARSER_JOBS} from './parser_jobs.js';
import {SAFETY_JOBS} from './safety_jobs.js';
import {SUPPORT_JOBS} from './support_jobs.js';
import {VIEW_JOBS} from './view_jobs.js';
import {sampleCatalog, World} from './world.js';

const jobs = Object.entries({
    ...SUPPORT_JOBS, ...VIEW_JOBS, ...LOOT_JOBS, ...LIVING_JOBS, ...SAFETY_JOBS, ...PARSER_JOBS, ...FAULT_JOBS,
}).filter(([name]) => name.includes(process.argv[2]));
assert.ok(jobs.length > 0, 'no job has that in its name');

const browser = new Browser();
const world = new World('data', sampleCatalog());
await world.start();

/** Opens a tab that is signed in, at that view. */
async function signIn(role, view = '') {
    const tab = await browser.open(world.link(`sam_${role}`, role));
    await tab.sees('.who', `sam_${role} ${role}`);
    await tab.go(`${world.url}/#/${view}`);
    return tab;
}

async function runJob(job) {
    // Chromium logs each refusal and each broken connection as an error.
    const expected = [];
    await job({world, browser, signIn, expectComplaint: pattern => expected.push(pattern)});
    for (const tab of browser.tabs) {
        assert.deepEqual(tab.complaints.filter(text => !expected.some(pattern => pattern.test(text))), []);
        const urls = tab.requests.map(request => request.url);
        assert.deepEqual(urls.filter(url => !/^(http:\/\/127\.0\.0\.1:|data:)/.test(url) || /eyJ/.test(url)), []);
    }
}

let failures = 0;
for (const [name, job] of jobs) {
    const startMs = Date.now();
    try {
        await runJob(job);
        console.log(`ok     ${name} (${((Date.now() - startMs) / 1000).toFixed(1)} s)`);
    } catch (error) {
        failures++;
        console.log(`FAILED ${name}\n`, error);
        for (const tab of browser.tabs) {
            console.log('Its tab logged:', tab.complaints, '\nand shows:', await tab.names('body'));
        }
    }
    await browser.closeTabs();
}
await browser.close();
await world.stop('SIGTERM');
console.log(`console: ${jobs.length - failures} of ${jobs.length} jobs passed`);
process.exit(failures ? 1 : 0);
