export { createHistory } from './create-history.js'
export type { History, HistoryOptions, RestoreOptions } from './history.js'
export type { Snapshot } from './snapshot.js'
