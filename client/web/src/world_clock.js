/**
 * The world clock, to the moment. The library's own reading is as of its last poll, which may be a second
 * ago, and leaves out the time for which a page was frozen.
 */
export class WorldClock {
    #marshal;
    #told = {ms: 0, isRunning: false};
    #heardAt = 0;

    /** @param {import('./marshal.js').Marshal} marshal */
    constructor(marshal) {
        this.#marshal = marshal;
    }

    /** Notes when the server has told it anew, so call it after each round of polls. */
    hear() {
        const told = this.#marshal.toldClock();
        if (told.ms !== this.#told.ms || told.isRunning !== this.#told.isRunning) {
            this.#told = told;
            this.#heardAt = performance.now();
        }
    }

    now() {
        this.hear(); // a listener asks in the middle of a round
        return this.#told.ms + (this.#told.isRunning ? Math.floor(performance.now() - this.#heardAt) : 0);
    }
}
