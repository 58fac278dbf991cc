// A world of 100,000 players and 20,000 items, with a few players who are worth a picture.
import {sampleCatalog} from './world.js';

const PLAYERS = 100000;
const ITEMS = 20000;

const SYLLABLES = ['al', 'bri', 'cor', 'da', 'el', 'fen', 'gar', 'hil', 'is', 'jo', 'ka', 'lin', 'mor', 'ne', 'or',
    'pia', 'ro', 'sa', 'tho', 'wyn'];
const ADJECTIVES = ['ancient', 'blue', 'cursed', 'elven', 'frost', 'green', 'lucky', 'red', 'royal', 'rusty', 'storm'];
const NOUNS = ['apple', 'arrow', 'axe', 'book', 'boots', 'bow', 'crown', 'feather', 'gem', 'ingot', 'key', 'log',
    'plank', 'potion', 'rune', 'scroll', 'shield', 'stick', 'torch', 'pickaxe', 'wool'];

const capital = word => word[0].toUpperCase() + word.slice(1);

function madeUpItem(i) {
    const words = [ADJECTIVES[i % ADJECTIVES.length], NOUNS[i % NOUNS.length]];
    const tier = Math.floor(i / (ADJECTIVES.length * NOUNS.length));
    const all = tier ? [...words, String(tier + 1)] : words;
    return {key: all.join('_'), name: all.map(capital).join(' '), type: 'material', max_stack: 99};
}

function madeUpName(i) {
    const syllable = place => SYLLABLES[Math.floor(i / SYLLABLES.length ** place) % SYLLABLES.length];
    return `${capital(syllable(0))}${syllable(1)}${syllable(2)}${Math.floor(i / SYLLABLES.length ** 3) * 7 || ''}`;
}

export function largeCatalog() {
    const catalog = sampleCatalog();
    catalog.items.push(...Array.from({length: ITEMS - catalog.items.length}, (_, i) => madeUpItem(i)));
    catalog.recipes.push({key: 'mint', inputs: {ore: 1}, outputs: {gold: 20000}},
        {key: 'mix', name: 'Mix herbs', any: {herb: 2}, outputs: {herb_mix: 1}, seconds: 240});
    catalog.shops = [{key: 'smith', sells: [{item: 'plate', price: {gold: 180000}, stock: 5, restock_seconds: 3600}],
        buys: [{item: 'ring', price: {gold: 250000}}]}];
    return catalog;
}

const CAST = `
    game layout Rosalind default
    game set Rosalind equipment:weapon sword 1 {durability=73,fire=2} data {"name":"Dawn","smith":"Tholin"}
    game bind Rosalind $1
    game set Rosalind equipment:head helmet 1
    game set Rosalind equipment:body plate 1
    game set Rosalind equipment:left_ring ring 1 {luck=3}
    game set Rosalind bags:0 herb_pouch 1
    game set Rosalind bags/0:0 green_herb 3
    game set Rosalind bags/0:1 red_herb 2
    game set Rosalind 0 sword 1 {durability=22}
    game set Rosalind 1 elven_bow 1
    game set Rosalind 2 storm_arrow 48
    game set Rosalind 3 potion 5
    game set Rosalind 4 blue_potion 2
    game set Rosalind 5 red_apple 12
    game set Rosalind 7 ancient_torch 9
    game set Rosalind 9 map 1
    game set Rosalind 10 gold 12450
    game set Rosalind 11 ore 37
    game set Rosalind 12 frost_ingot 8
    game set Rosalind 13 royal_gem 3
    game set Rosalind 14 cursed_book 1
    game set Rosalind 15 small_key 1
    game set Rosalind 17 lucky_rune 4
    game set Rosalind 20 rusty_shield 1
    game set Rosalind 21 green_boots 1
    game set Rosalind 22 lockbox 1
    game allow flag mail Rosalind
    game allow shop smith Rosalind for 3600
    game mail Rosalind potion 3 saying "Sorry for the outage!"
    game layout gus survival
    game add gus shotgun 1
    game add gus grenade 2
    game add gus shell 9
    game add gus small_key 1
    game set gus stash:0 gold 300
    game add tom sword 4
    game layout tom tiny
    game chest @guild_vault 27
    game chest @stash 9 public
    game chest @warehouse 4096
    game allow @guild_vault Rosalind
    game allow @guild_vault mallory for 86400
    game add @guild_vault gold 5000
    game add @guild_vault royal_crown 1
    game add tycoon ring 2
    game add tycoon ore 10
    game add tycoon gold 1
    game allow shop smith tycoon
    tycoon connect
    tycoon sell smith 0 1
    tycoon sell smith 1 1
    tycoon craft mint 10
    tycoon buy smith plate 2
    game remove tycoon gold 90000
    game mail tycoon gold 120000
    game ensure @forge furnace
    game add @forge ore 8
    game add @forge coal 5
    game ensure @guild_bank guild_bank
    game roll wolf for @guild_bank times 40
    game allow @guild_bank group officers
    game allow @guild_bank group recruits only deposit withdraw in common quota 20 per 86400
    game allow @guild_bank Rosalind only view in vault for 7200
    game join recruits Brewer
    game add Brewer green_herb 9
    game add Brewer meat 4
    Brewer connect
    Brewer craft mix 3
    Brewer craft mix 1`;

export const THEFT = `
    mallory connect
    mallory open @guild_vault
    mallory takeall @guild_vault
    mallory open @stash
    mallory move 0 @stash:0 2000
    game lower Rosalind $1 fire 1
    Rosalind connect
    Rosalind use 3
    Rosalind open @stash
    Rosalind move 11 @stash:1 5`;

export async function fillWorld(world) {
    await world.play(CAST);
    await world.must('mail_new', {player: 'Brewer', item: 'purse', count: 1, text: 'Found this', seconds: 604800});
    await world.inBatches(Array.from({length: 4000}, (_, i) =>
        ({request: 'add', chest: 'warehouse', item: madeUpItem(i).key, count: 1 + i * 37 % 99})));
    await world.inBatches(Array.from({length: PLAYERS}, (_, i) =>
        ({request: 'add', player: madeUpName(i), item: 'gold', count: 1 + i % 19})));
}
