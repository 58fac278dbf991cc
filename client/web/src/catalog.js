// Reads items, recipes and shops, each only when it is first wanted. One of these lasts as long as the
// catalog does, so an item is the same object until then.
import {PRICE_MAX} from './generated/abi.js';
import {parseJson} from './json.js';
import {listOf, present, settle, tagsOf} from './values.js';

/** @typedef {import('./model.js').Item} Item */

export class Catalog {
    #marshal;
    #c;
    /** @type {Map<number, Item>} */
    #byAddress = new Map();
    /** @type {readonly Item[] | undefined} */
    #items;
    /** @type {readonly import('./model.js').Recipe[] | undefined} */
    #recipes;
    /** @type {readonly import('./model.js').Shop[] | undefined} */
    #shops;

    /** @param {import('./marshal.js').Marshal} marshal */
    constructor(marshal) {
        this.#marshal = marshal;
        this.#c = marshal.c;
    }

    /** @param {number} address */
    itemAt(address) {
        if (address && !this.#byAddress.has(address)) {
            this.#byAddress.set(address, settle(this.#readItem(address)));
        }
        return this.#byAddress.get(address) ?? null;
    }

    items() {
        return this.#items ??= settle(listOf(i => this.itemAt(this.#c.item(i))));
    }

    recipes() {
        const c = this.#c;
        /** @type {(at: typeof c.recipeInput, key: string) => import('./model.js').Units[]} */
        const units = (at, key) => listOf(i => {
            const {item, count} = at(key, i);
            return item ? {item: present(this.itemAt(item)), count} : null;
        });
        /** @type {(at: typeof c.recipeAny, key: string) => import('./model.js').KindAmount[]} */
        const kinds = (at, key) => listOf(i => {
            const {name, value} = at(key, i);
            return name === null ? null : {kind: name, count: value};
        });
        return this.#recipes ??= settle(listOf(c.recipe).map(key => ({
            key,
            name: present(c.recipeName(key)),
            data: parseJson(c.recipeData(key)),
            seconds: c.recipeSeconds(key),
            inputs: units(c.recipeInput, key),
            anyInputs: kinds(c.recipeAny, key),
            outputs: units(c.recipeOutput, key),
            tools: units(c.recipeTool, key),
            anyTools: kinds(c.recipeAnyTool, key),
            flags: listOf(i => c.recipeFlag(key, i)),
        })));
    }

    shops() {
        const c = this.#c;
        /** @type {(shop: string, side: import('./generated/raw.js').ShopSide) => import('./model.js').Offer[]} */
        const offers = (shop, side) => listOf(i => this.itemAt(c.shopItem(shop, side, i))).map(item => ({
            item,
            price: this.#marshal.structsFrom('Amount', PRICE_MAX, (price, room) =>
                c.price(shop, side, item.key, price, room)),
        }));
        return this.#shops ??=
            settle(listOf(c.shop).map(key => ({key, sells: offers(key, 'sells'), buys: offers(key, 'buys')})));
    }

    /**
     * @param {number} item
     * @returns {Item}
     */
    #readItem(item) {
        const c = this.#c;
        return {
            id: c.itemId(item),
            key: present(c.itemKey(item)),
            name: present(c.itemName(item)),
            description: c.itemDescription(item),
            icon: c.itemIcon(item),
            type: c.itemType(item),
            equip: c.itemEquip(item),
            useText: c.itemUseText(item),
            data: parseJson(c.itemData(item)),
            slotTags: listOf(i => c.itemSlotTag(item, i)),
            startingTags: tagsOf(i => c.itemStartingTag(item, i)),
            maxStack: c.itemMaxStack(item),
            weight: c.itemWeight(item),
            width: c.itemWidth(item),
            height: c.itemHeight(item),
            bagSlots: c.itemBagSlots(item),
            binds: c.itemBinds(item),
            isBound: c.itemIsBound(item),
            canUse: c.itemCanUse(item),
            canDiscard: c.itemCanDiscard(item),
            isPlaceholder: c.itemIsPlaceholder(item),
        };
    }
}
