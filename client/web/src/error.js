/** A login, a ticket or a search has failed. A request that is refused is no error: see its answer. */
export class CofferError extends Error {
    /**
     * @param {import('./generated/raw.js').Reason} reason
     * @param {string | null} message
     * @param {string} [text] What more there is to say.
     */
    constructor(reason, message, text) {
        super(text ? `${message}: ${text}` : `${message}`);
        this.name = 'CofferError';
        this.reason = reason;
    }
}
