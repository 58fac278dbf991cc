// Chromium, through the DevTools protocol on a pipe.
import {EventEmitter} from 'node:events';
import {mkdtempSync} from 'node:fs';
import {start} from './processes.js';
import {Tab} from './tab.js';

/** Emits each event under the id of its tab's session. */
export class Browser extends EventEmitter {
    #calls = new Map();
    #lastId = 0;
    tabs = [];

    constructor() {
        super();
        this.child = start('chromium', [
            '--headless', '--no-sandbox', '--disable-gpu', '--remote-debugging-pipe', '--no-first-run',
            `--user-data-dir=${mkdtempSync('chromium-')}`, '--no-proxy-server', '--disable-background-networking',
            '--disable-component-update', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
        ], ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']);
        let rest = '';
        this.child.stdio[4].setEncoding('utf8').on('data', text => {
            const messages = (rest + text).split('\0');
            rest = messages.pop();
            messages.forEach(message => this.#receive(JSON.parse(message)));
        });
        this.child.ended.then(() => this.#calls.forEach(call => call.reject(new Error('Chromium has ended'))));
    }

    #receive({id, result, error, sessionId, method, params}) {
        const call = this.#calls.get(id);
        this.#calls.delete(id);
        if (!call) {
            this.emit(sessionId, method, params);
        } else if (error) {
            call.reject(new Error(`${call.method}: ${error.message}`));
        } else {
            call.resolve(result);
        }
    }

    send(method, params = {}, sessionId) {
        const id = ++this.#lastId;
        this.child.stdio[3].write(`${JSON.stringify({id, method, params, sessionId})}\0`);
        return new Promise((resolve, reject) => this.#calls.set(id, {method, resolve, reject}));
    }

    /** Opens a tab in front of the others. */
    async open(url) {
        const {targetId} = await this.send('Target.createTarget', {url: 'about:blank'});
        const {sessionId} = await this.send('Target.attachToTarget', {targetId, flatten: true});
        const tab = new Tab(this, targetId, sessionId);
        this.tabs.push(tab);
        await Promise.all(['Page', 'Runtime', 'Log', 'Network'].map(domain => tab.send(`${domain}.enable`)));
        await tab.resize(1360, 860);
        await tab.go(url);
        return tab;
    }

    async closeTabs() {
        await Promise.all(this.tabs.splice(0).map(({targetId}) => this.send('Target.closeTarget', {targetId})));
    }

    async close() {
        this.send('Browser.close').catch(() => {});
        await this.child.ended;
    }
}
