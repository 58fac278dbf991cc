// Logs in and joins as proto/README.md says, with nothing but what a browser has. The page's query
// gives `server` and `ticket`; without a ticket, it stops at the challenge. It reports to the console.
const SECTION = {
    challenge: 1, catalog: 3, catalogPart: 4, container: 8, login: 32, fetch: 33, join: 34,
};
const VERSION = 2;
const TAG_BYTES = 16;

const utf8 = text => new TextEncoder().encode(text);
const view = bytes => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const bytesOf = async source => new Uint8Array(await new Response(source).arrayBuffer());
const concat = (...parts) => bytesOf(new Blob(parts));

function littleEndian(value, width) {
    return Uint8Array.from({length: width}, (_, i) => Math.floor(value / 256 ** i) % 256);
}

async function section(type, ...fields) {
    const body = await concat(...fields);
    return concat(littleEndian(type, 2), littleEndian(body.length, 4), body);
}

// The fields of the first section of that type, or null.
function find(message, type) {
    for (let at = 0; at < message.length;) {
        const end = at + 6 + view(message).getUint32(at + 2, true);
        if (view(message).getUint16(at, true) === type) {
            return message.subarray(at + 6, end);
        }
        at = end;
    }
    return null;
}

async function hmac(key, ...parts) {
    const algorithm = {name: "HMAC", hash: "SHA-256"};
    const imported = await crypto.subtle.importKey("raw", key, algorithm, false, ["sign"]);
    return new Uint8Array(await crypto.subtle.sign("HMAC", imported, await concat(...parts)));
}

// The keys and the counter of one sender: "client" or "server".
async function direction(key, sender) {
    const cipherBytes = (await hmac(key, utf8(`${sender} cipher`))).subarray(0, 16);
    return {
        cipherKey: await crypto.subtle.importKey("raw", cipherBytes, "AES-CTR", false, ["encrypt"]),
        tagKey: await hmac(key, utf8(`${sender} tag`)),
        counter: 0,
    };
}

async function cipher({cipherKey, counter}, bytes) {
    const algorithm = {name: "AES-CTR", counter: littleEndian(counter, 16), length: 64};
    return new Uint8Array(await crypto.subtle.encrypt(algorithm, cipherKey, bytes));
}

async function nextTag(sender, body) {
    return (await hmac(sender.tagKey, littleEndian(sender.counter++, 8), body)).subarray(0, TAG_BYTES);
}

function openLink(url) {
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    const messages = new ReadableStream({
        start(queue) {
            socket.onmessage = event => queue.enqueue(new Uint8Array(event.data));
            socket.onclose = event => queue.error(new Error(`closed with ${event.code} ${event.reason}`));
        },
    }).getReader();
    return {socket, next: async () => (await messages.read()).value};
}

async function logIn(link, challenge, ticket) {
    const dot = ticket.lastIndexOf(".");
    const claims = utf8(ticket.slice(0, dot));
    const base64 = ticket.slice(dot + 1).replace(/-/g, "+").replace(/_/g, "/");
    const signature = Uint8Array.from(atob(base64), digit => digit.charCodeAt(0));
    const login = await section(SECTION.login, littleEndian(VERSION, 2),
        crypto.getRandomValues(new Uint8Array(32)), new Uint8Array(16), littleEndian(claims.length, 4), claims);
    const key = await hmac(signature, utf8("coffer connection key"), challenge, login);
    link.client = await direction(key, "client");
    link.server = await direction(key, "server");
    link.socket.send(await concat(login, await nextTag(link.client, login)));
}

async function send(link, type, ...fields) {
    const body = await cipher(link.client, await section(type, ...fields));
    link.socket.send(await concat(body, await nextTag(link.client, body)));
}

// Passes over messages without such a section.
async function receive(link, type) {
    for (;;) {
        const message = await link.next();
        const body = message.subarray(0, -TAG_BYTES);
        const sections = await cipher(link.server, body);
        if (String(await nextTag(link.server, body)) !== String(message.subarray(-TAG_BYTES))) {
            throw new Error("a wrong tag");
        }
        const fields = find(sections, type);
        if (fields) {
            return fields;
        }
    }
}

async function fetchCatalog(link, hash, size) {
    let text = new Uint8Array(0);
    while (text.length < size) {
        await send(link, SECTION.fetch, hash, littleEndian(text.length, 4));
        const gzip = new Blob([(await receive(link, SECTION.catalogPart)).subarray(16)]);
        text = await concat(text, await bytesOf(gzip.stream().pipeThrough(new DecompressionStream("gzip"))));
    }
    return JSON.parse(new TextDecoder().decode(text));
}

async function play(query) {
    const link = openLink(query.get("server"));
    const challenge = await link.next();
    if (!query.has("ticket")) {
        return `offered version ${view(find(challenge, SECTION.challenge)).getUint16(2, true)}`;
    }
    await logIn(link, challenge, query.get("ticket"));
    const announced = await receive(link, SECTION.catalog);
    const hash = announced.subarray(0, 8);
    const {items} = await fetchCatalog(link, hash, view(announced).getUint32(8, true));
    await send(link, SECTION.join, hash, new Uint8Array(2));

    const container = await receive(link, SECTION.container);
    const stacks = view(container.subarray(1 + container[0] + 2)); // after its key and capacity
    const item = items.find(({id}) => id === stacks.getUint32(4, true));
    return `joined with ${stacks.getUint16(0, true)} stacks of ${item.key}, of ${items.length} items`;
}

play(new URLSearchParams(location.search))
    .catch(error => error.message)
    .then(outcome => console.log(`outcome: ${outcome}`));
