// Makes the conformance suite's calls on a client, and puts its events and mirror in the suite's words.
import {OWN} from 'coffer-client';

// The package can only be asked about a flag by name.
const RECORDED_FLAG = 'anvil';

const EVENT_LINES = {
    connected: () => 'ready',
    disconnected: ({reason}) => `disconnected ${reason}`,
    ended: ({reason}) => `ended ${reason}`,
    catalog: () => 'catalog',
    cue: ({cue}) => `cue ${cue}`,
    chest_opened: ({text}) => `opened ${text}`,
    shown: ({text}) => `opened ${text}`,
    chest_closed: ({text, reason}) => `closed ${text} ${reason}`,
    hidden: ({text, reason}) => `closed ${text} ${reason}`,
    tag_changed: ({item, text, value}) => `retagged ${item.key} ${text} ${value}`,
    broke: ({item, text, value}) => `retagged ${item.key} ${text} ${value}`,
    trade_asked: ({player}) => `asked ${player}`,
    trade_ended: ({reason}) => `trade_ended ${reason}`,
    mail: ({player}) => `mailed ${player ?? 'game'}`,
    used: ({value, player}) => `event ${value} used ${player}`,
    player_arrived: ({player}) => `news arrived ${player}`,
};

function stackLines(place, stack) {
    if (!stack) {
        return [];
    }
    const words = [
        `stack ${place} ${stack.item.key} ${stack.count}`,
        stack.serial && `serial ${stack.serial}`,
        stack.isTurned && 'turned',
        ...Object.entries(stack.tags).map(([name, value]) => `tag ${name} ${value}`),
        stack.boundTo && `bound ${stack.boundTo}`,
        stack.dataText && `data ${stack.dataText}`,
    ];
    const contents = stack.contents.flatMap((inner, i) => stackLines(`${place}/${i}`, inner));
    return [words.filter(Boolean).join(' '), ...contents];
}

function inventoryLines(kind, inventory) {
    if (!inventory) {
        return [];
    }
    const owner = kind === 'own' ? kind : `${kind}:${inventory.name}`;
    // An open bag is described with its stack.
    const containers = [...Object.values(inventory.containers), ...inventory.held]
        .filter(({key}) => !key.includes('/'));
    return [
        `inventory ${owner} revision ${inventory.revision}`,
        ...containers.filter(({isLocked}) => isLocked).map(({key}) => `locked ${owner} ${key}`),
        ...containers.flatMap(({slots}) => slots).flatMap(({container, index, confirmed}) =>
            stackLines(`${owner} ${container}:${index}`, confirmed)),
    ];
}

export class Speaker {
    #client;
    #say;
    #followed = new Set();

    /** `say` gets the line of each event and answer. */
    constructor(client, say) {
        this.#client = client;
        this.#say = say;
        for (const [type, line] of Object.entries(EVENT_LINES)) {
            client.on(type, event => say(line(event)));
        }
    }

    async call(text) {
        const [verb, ...words] = text.split(' ');
        const {ok, reason, value} = await this.#ask(verb, words);
        if (verb === 'follow' && ok) {
            this.#followed.add(value);
        }
        this.#say(`answer ${verb} ${reason} ${value}`);
    }

    mirror() {
        const {own, chests, shown, trade} = this.#client.getSnapshot();
        const offers = (side, stacks) => stacks.map(({item, count}) => `${side} ${item.key} ${count}`);
        return [
            ...inventoryLines('own', own),
            ...(own?.confirmedBelt ?? []).flatMap((slot, i) =>
                slot ? `belt ${i} ${own.containers[slot.container].slots[slot.index].confirmed.item.key}` : []),
            ...chests.flatMap(chest => inventoryLines('open', chest)),
            ...shown.flatMap(inventory => inventoryLines('watched', inventory)),
            ...[...this.#followed].flatMap(handle => inventoryLines('followed', this.#client.inventory(handle))),
            ...this.#client.hasFlag(RECORDED_FLAG) ? [`flag ${RECORDED_FLAG}`] : [],
            ...trade ? [
                `trade ${trade.partner} ${Number(trade.hasAccepted)} ${Number(trade.partnerHasAccepted)}`,
                ...offers('gives', trade.gives.map(({stack}) => stack)),
                ...offers('gets', trade.gets),
            ] : [],
        ];
    }

    #ask(verb, words) {
        const client = this.#client;
        const handle = owner =>
            owner === 'own' ? OWN : client.getSnapshot().chests.find(({name}) => owner === `open:${name}`).handle;
        const slot = at => {
            const [container, index] = words[at + 1].split(':');
            return {inventory: handle(words[at]), container, index: Number(index)};
        };
        return {
            click: () => client.click(slot(0)),
            right_click: () => client.rightClick(slot(0)),
            move: () => client.move(slot(0), slot(2)),
            craft: () => client.craft(words[0], Number(words[1])),
            open: () => client.open(words[0]),
            close: () => client.close(handle(words[0])),
            belt: () => client.setBelt(Number(words[0]), slot(1)),
            trade_ask: () => client.askTrade(words[0]),
            trade_offer: () => client.offerTrade(slot(0), Number(words[2])),
            trade_accept: () => client.acceptTrade(client.getSnapshot().trade.revision),
            add: () => client.add({player: words[0]}, words[1], Number(words[2])),
            follow: () => client.follow({player: words[0]}),
            listen: () => client.listen(words[0]),
            verify: () => client.verify(),
        }[verb]();
    }
}
