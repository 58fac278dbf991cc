// The interface's own icons, as strokes on a square of 24.
import {svg} from './dom.js';

const PATHS = {
    overview: 'M3 12h4l3-8 4 16 3-8h4',
    players: 'M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4 21a8 7 0 0 1 16 0',
    chests: 'M3 20V10a5 5 0 0 1 5-5h8a5 5 0 0 1 5 5v10zM3 12h7m4 0h7M10 10h4v5h-4z',
    history: 'M3.2 14A9 9 0 1 0 4 8M3 3v5h5M12 7v5l3 2',
    economy: 'M4 20v-7m5 7V5m6 15V10m5 10V7',
    catalog: 'M5 19V5a2 2 0 0 1 2-2h12v14H7a2 2 0 0 0 0 4h12M9 8h6',
    mail: 'M3 5h18v14H3zM3 7l9 7 9-7',
    group: 'M9 12a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2 20a7 6 0 0 1 14 0M16 5a3.5 3.5 0 0 1 0 7m3 3a6 6 0 0 1 3 5',
    dice: 'M6 3h12a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3' +
        'M8 8h1v1H8zm7 7h1v1h-1zm0-7h1v1h-1zm-7 7h1v1H8z',
    search: 'M10 17a7 7 0 1 0 0-14 7 7 0 0 0 0 14m5-2 6 6',
    plus: 'M12 5v14M5 12h14',
    minus: 'M5 12h14',
    leave: 'M10 4H4v16h6m5-12 4 4-4 4m4-4H9',
    trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
    undo: 'M8 4 3 9l5 5M3 9h12a5 5 0 0 1 0 11h-4',
    reload: 'M20 15A9 9 0 1 1 20 8m1-5v5h-5',
    arrow: 'M4 12h16m-6-6 6 6-6 6',
    lock: 'M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4',
    check: 'm4 13 5 5L20 7',
    alert: 'M12 3 2 20h20zM12 10v4m0 3v0',
    unplugged: 'M3 3l18 18M2 9a15 15 0 0 1 4-3m4-1a15 15 0 0 1 12 4M6 13a9 9 0 0 1 4-2m8 2-2-1M12 18v0',
    empty: 'M3 13l3-8h12l3 8v6H3zM3 13h5l1 3h6l1-3h5',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
    return svg('svg', {class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true'},
        svg('path', {d: PATHS[name]}));
}
