let show = (message: string) => console.warn(message)

/** The `onWarning` of every scene's loop. */
export const onWarning = (message: string): void => show(message)

/** Sends the scenes' warnings somewhere other than the console. */
export function sendWarningsTo(target: (message: string) => void): void {
  show = target
}
