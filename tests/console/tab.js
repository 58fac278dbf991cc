// One tab, used as a person would: with the mouse and the keys, and by reading what is on the screen.
import {writeFileSync} from 'node:fs';
import {until} from './processes.js';

const KEY_CODES = {
    Backspace: 8, Tab: 9, Enter: 13, Escape: 27, End: 35, Home: 36,
    ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40,
};

// Runs in the page. An element's name is its label, or else its text.
function namesOf(selector) {
    return [...document.querySelectorAll(selector)].filter(element => element.checkVisibility())
        .map(element => element.getAttribute('aria-label') ?? element.innerText.replace(/\s+/g, ' ').trim());
}

// Runs in the page. Returns null unless a click there would reach the element.
function pointOf(selector, name) {
    const element = [...document.querySelectorAll(selector)].find(element => element.checkVisibility() &&
        element.getAttribute('aria-disabled') !== 'true' &&
        (element.getAttribute('aria-label') ?? element.innerText).includes(name));
    if (!element) {
        return null;
    }
    element.scrollIntoView({block: 'center'});
    const box = element.getClientRects()[0];
    const point = {x: box.x + box.width / 2, y: box.y + box.height / 2};
    return element.contains(document.elementFromPoint(point.x, point.y)) ? point : null;
}

export class Tab {
    /** Exceptions, violations of the content security policy, and all else that the console logs. */
    complaints = [];
    requests = [];
    /** Is called with each event's method and parameters. */
    onEvent = () => {};

    constructor(browser, targetId, sessionId) {
        this.targetId = targetId;
        this.send = (method, params) => browser.send(method, params, sessionId);
        browser.on(sessionId, (method, params) => {
            if (method === 'Runtime.exceptionThrown') {
                this.complaints.push(params.exceptionDetails.exception?.description ?? params.exceptionDetails.text);
            } else if (method === 'Runtime.consoleAPICalled') {
                this.complaints.push(params.args.map(arg => arg.value ?? arg.description).join(' '));
            } else if (method === 'Log.entryAdded' && ['error', 'warning'].includes(params.entry.level)) {
                this.complaints.push(`${params.entry.text} ${params.entry.url ?? ''}`);
            } else if (method === 'Network.requestWillBeSent') {
                this.requests.push(params.request);
            }
            this.onEvent(method, params);
        });
    }

    /** Runs a function in the page. */
    async run(inPage, ...args) {
        const {result, exceptionDetails} = await this.send('Runtime.evaluate',
            {expression: `(${inPage})(...${JSON.stringify(args)})`, returnByValue: true, awaitPromise: true});
        if (exceptionDetails) {
            throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
        }
        return result.value;
    }

    go(url) {
        return this.send('Page.navigate', {url});
    }

    async reload() {
        const before = await this.run(() => performance.timeOrigin);
        await this.send('Page.reload');
        // A call fails if the old page goes away under it.
        await until('the reload', async () => await this.run(() => performance.timeOrigin).catch(() => 0) > before);
    }

    resize(width, height) {
        return this.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: 1, mobile: false});
    }

    names(selector) {
        return this.run(namesOf, selector);
    }

    /** Waits until such an element has that text in its name. */
    sees(selector, text = '') {
        return until(`“${text}” in ${selector}`, async () =>
            (await this.names(selector)).some(name => name.includes(text)));
    }

    seesNo(selector, text = '') {
        return until(`no “${text}” in ${selector}`, async () =>
            !(await this.names(selector)).some(name => name.includes(text)));
    }

    /** `how` may give another `button`, or `modifiers`. */
    async click(selector, name = '', how = {}) {
        // What is still loading may move it, so it must be seen in one place twice.
        let last = null;
        const point = await until(`“${name}” in ${selector} to take a click`, async () => {
            const before = last;
            last = await this.run(pointOf, selector, name);
            return last && JSON.stringify(last) === JSON.stringify(before) && last;
        });
        for (const type of ['mousePressed', 'mouseReleased']) {
            await this.send('Input.dispatchMouseEvent', {type, ...point, button: 'left', clickCount: 1, ...how});
        }
        // A list under the pointer holds back its news.
        await this.send('Input.dispatchMouseEvent', {type: 'mouseMoved', x: 1, y: 1});
    }

    /** Each key is a name such as `Enter`, or one character. */
    async press(...keys) {
        for (const key of keys) {
            const text = key === 'Enter' ? '\r' : key in KEY_CODES ? undefined : key;
            const event = {key, windowsVirtualKeyCode: key === ' ' ? 32 : KEY_CODES[key]};
            await this.send('Input.dispatchKeyEvent', {type: text ? 'keyDown' : 'rawKeyDown', text, ...event});
            await this.send('Input.dispatchKeyEvent', {type: 'keyUp', ...event});
        }
    }

    type(text) {
        return this.press(...text);
    }

    /** Types in place of what the field holds. */
    async fill(selector, text) {
        await this.click(selector);
        await this.send('Input.dispatchKeyEvent', {type: 'rawKeyDown', commands: ['selectAll']});
        await this.press('Backspace', ...text);
    }

    /** Presses Tab until such an element has the focus, which must be visible. */
    async tabTo(selector, name = '') {
        await this.sees(selector, name);
        for (let presses = 0; presses < 100; presses++) {
            await this.press('Tab');
            if ((await this.names(`:is(${selector}):focus-visible`)).some(focused => focused.includes(name))) {
                return;
            }
        }
        throw new Error(`the Tab key does not reach “${name}” in ${selector}`);
    }

    async screenshot(file) {
        const {data} = await this.send('Page.captureScreenshot');
        writeFileSync(file, Buffer.from(data, 'base64'));
    }
}
