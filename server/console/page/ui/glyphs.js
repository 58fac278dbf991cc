// Pictures for items, on a square of 24. Each has the words that call for it, a hue if its kind has a usual
// one, a body that is filled, and lines that are drawn over that.

/** @typedef {{words: string, hue?: number, body: string, lines: string}} Glyph */

/** @type {Glyph[]} */
export const GLYPHS = [
    {words: 'sword blade dagger knife katana weapon', hue: 205, body: 'M21 3v4L11 17l-4-4L17 3z', lines: 'M5 11l8 8M9 15l-5 5m-1-1 2 2M11 13l6-6'},
    {words: 'pickaxe pick tool', hue: 190, body: 'M6 4c8-3 17 6 14 14-2-6-8-12-14-14z', lines: 'M14.5 9.5 3 21'},
    {words: 'axe hatchet hammer mace', body: 'M13 3l8 8c-1 3-4 5-7 5l-1-5-3-3z', lines: 'M13 11 3 21'},
    {words: 'pistol gun revolver', hue: 220, body: 'M3 7h18v5h-9l-2 7H5l2-7H3z', lines: 'M19 7V5m-4 7c0 2-1 3-4 3'},
    {words: 'shotgun rifle musket', hue: 22, body: 'M1 11l5-1h17v3H9l-3 1-5 3z', lines: 'M13 13v2h6v-2M9 13v2'},
    {words: 'bow crossbow', hue: 30, body: 'M5 3c10 0 16 6 16 16C18 11 13 6 5 3z', lines: 'M5 3l16 16M4 20 19 5m-4 0h4v4'},
    {words: 'arrow spear bolt wand staff', body: 'M21 3l-2 8-6-6z', lines: 'M16 8 4 20m1-5v4h4'},
    {words: 'shell bullet ammo', hue: 8, body: 'M8 21V9c0-3 2-5 4-7 2 2 4 4 4 7v12z', lines: 'M8 10h8M7 21h10M8 17h8'},
    {words: 'grenade bomb', hue: 85, body: 'M11 22a7 7 0 1 0 0-14 7 7 0 0 0 0 14z', lines: 'M9 8V5h4v3m0-3c3-3 6-2 7 1M7 15a4 4 0 0 1 3-4'},
    {words: 'shield buckler', body: 'M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5z', lines: 'M12 2v20M4 11h16'},
    {words: 'helmet helm hat cap hood', hue: 215, body: 'M4 20v-8a8 8 0 0 1 16 0v8l-5 1v-6l2-1v-2H7v2l2 1v6z', lines: 'M12 2v14'},
    {words: 'armor armour plate chainmail shirt robe tunic', hue: 235, body: 'M8 3c1 3 7 3 8 0l6 4-2 5-3-1v10H7V11l-3 1-2-5z', lines: 'M12 9v8m-5 0h10'},
    {words: 'boots boot shoes', body: 'M6 3h8v10l7 4v4H6z', lines: 'M6 7h8M6 18h15'},
    {words: 'crown', hue: 45, body: 'M3 7l5 5 4-8 4 8 5-5-2 13H5z', lines: 'M5 16h14'},
    {words: 'ring amulet necklace trinket', body: 'M9 2h6l2 3-5 4-5-4z', lines: 'M9 9a7 7 0 1 0 6 0'},
    {words: 'gold coin money silver copper credit', hue: 45, body: 'M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18z', lines: 'M12 7.5l3 4.5-3 4.5-3-4.5z'},
    {words: 'gem diamond ruby emerald sapphire crystal jewel', body: 'M7 4h10l5 6-10 11L2 10z', lines: 'M2 10h20M10 4l-2 6 4 11 4-11-2-6'},
    {words: 'potion elixir flask bottle dye consumable', hue: 340, body: 'M10 3v5.3a7 7 0 1 0 4 0V3z', lines: 'M8 3h8M5 15c5-3 9 3 14 0'},
    {words: 'herb leaf seed plant flower', hue: 125, body: 'M20 3C8 3 3 9 6 17c8 4 15-1 14-14z', lines: 'M3 21c3-5 6-8 11-12'},
    {words: 'apple food bread fruit berry fish', hue: 5, body: 'M12 8C2 3 1 22 12 21c11 1 10-18 0-13z', lines: 'M12 8c0-3 1-5 4-6'},
    {words: 'meat steak ham', hue: 15, body: 'M9 15C6 9 12 1 18 3c5 3 3 12-5 13z', lines: 'M9 15l-4 4m-2-1 3 3M14 7c2-1 3 0 3 1'},
    {words: 'key', hue: 50, body: 'M8 21a5 5 0 1 0 0-10 5 5 0 0 0 0 10z', lines: 'M11.5 12.5 20 4m-2 2 3 3m-6 0 2 2M8 16v0'},
    {words: 'bag pouch satchel backpack sack', hue: 28, body: 'M9 8C2 13 2 21 8 21h8c6 0 6-8-1-13l2-5-5 1-5-1z', lines: 'M8 8h8m-4 0 2 5'},
    {words: 'box lockbox crate chest loot', hue: 35, body: 'M3 7l9-4 9 4v10l-9 4-9-4z', lines: 'M3 7l9 4 9-4m-9 4v10'},
    {words: 'map scroll letter ticket quest', hue: 60, body: 'M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2z', lines: 'M9 4v14m6-12v14'},
    {words: 'book tome', body: 'M5 5a2 2 0 0 1 2-2h12v18H7a2 2 0 0 1-2-2z', lines: 'M5 19a2 2 0 0 1 2-2h12M9 8h6'},
    {words: 'torch fire flame candle', hue: 20, body: 'M12 2c1 3 5 4 5 8a5 4 0 0 1-10 0c0-2 1-3 2-4l1 1c1-1 2-3 2-5z', lines: 'M9 14l2 8h2l2-8'},
    {words: 'ingot bar brick', hue: 210, body: 'M2 15l3-6 10-4 5 2 2 6-13 6z', lines: 'M5 9l4 3 11-5M9 12v7'},
    {words: 'ore stone rock coal', body: 'M3 14l3-8 8-2 6 5 1 8-6 3H7z', lines: 'M6 6l4 7 10-4m-10 4-3 7m3-7 5 7'},
    {words: 'wood log', hue: 25, body: 'M6 7h12a4 5 0 0 1 0 10H6A4 5 0 0 1 6 7z', lines: 'M6 7a4 5 0 0 1 0 10m0-5v0m7-1h5m-4 3h3'},
    {words: 'plank board', hue: 36, body: 'M2 15 16 3l6 6L8 21z', lines: 'M7 15l6-5m-1 4 5-4'},
    {words: 'stick rod branch', hue: 30, body: 'M3 19 18 3l3 2L5 21z', lines: 'M13 13l6 2'},
];

/** For all other items, which also get their initials. */
export const SHAPES = [
    'M12 22a10 10 0 1 0 0-20 10 10 0 0 0 0 20z',
    'M12 1.5l9 5.2v10.6l-9 5.2-9-5.2V6.7z',
    'M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4z',
    'M12 1l11 11-11 11L1 12z',
    'M12 1.5l10.5 8-4 12h-13l-4-12z',
];

/** Words that set an item's hue, whatever its picture. */
export const HUES = new Map(Object.entries({
    red: 0, ruby: 350, copper: 18, orange: 28, gold: 45, yellow: 52, green: 125, emerald: 150, iron: 205,
    silver: 215, blue: 220, sapphire: 225, stone: 240, coal: 270, purple: 280, pink: 325,
}));
