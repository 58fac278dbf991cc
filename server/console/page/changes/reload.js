// Has the server check the catalog's files, and then read them again.
import {forgetCatalog} from '../api/catalog.js';
import {revisit} from '../ui/address.js';
import {h} from '../ui/dom.js';
import {badge, unfolding} from '../ui/parts.js';
import {foreign, plural} from '../ui/text.js';

/** @param {Api.Fault[]} faults */
export function faultList(faults) {
    return unfolding(faults, 5, fault => h('div', {class: 'fault'},
        fault.is_warning ? badge('warning', 'warning') : badge('error', 'bad'), ' ', foreign(fault.text)));
}

/** @returns {import('./dialog.js').Change} */
export function reload() {
    return {
        title: 'Check and reload the catalog',
        verb: 'Reload',
        isQuery: true,
        advise: problem => faultList(problem.faults ?? []),
        plan: async () => ({
            name: 'reload',
            members: {},
            describe: ({faults = []}) => [
                h('p', {}, 'The files have no errors', faults.length > 0 &&
                    `, but ${plural(faults.length, 'warning')}`, '. A reload puts them in force for everyone.'),
                faultList(faults),
            ],
            done() {
                forgetCatalog();
                revisit();
                return 'Reloaded the catalog.';
            },
        }),
    };
}
