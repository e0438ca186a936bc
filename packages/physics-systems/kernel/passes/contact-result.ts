import { Contact } from '../state/contact'

/** What the narrow phase has found for a contact that has points, or that needs a commit. */
@unmanaged
export class ContactResult {
  slot!: i32
  pointCount!: u8
  /** Unless it needs a commit, which may give it another. */
  color!: u8
  needsCommit!: bool
  /** It shows that its bodies are tangled. */
  isTangled!: bool

  /** Makes it that of a contact which has not changed. */
  // @inline
  copy(slot: i32, contact: Contact): void {
    this.slot = slot
    store<i32>(changetype<usize>(this), contact.statusWord & 0xffff, offsetof<ContactResult>('pointCount'))
  }
}
