#nullable enable
using Coffer.Interop;

namespace Coffer
{
    /// <summary>A letter in a player's mailbox.</summary>
    public sealed unsafe class Letter
    {
        private Letter(CofferLetter* letter, Copier copier)
        {
            Number = letter->number;
            UnixMilliseconds = letter->unix_ms;
            Sender = Utf8.ReadOrNull(letter->sender);
            Text = Utf8.Read(letter->text);
            Stacks = new Container(letter->stacks, copier).Stacks;
            Seconds = letter->seconds;
            IsReturned = letter->is_returned != 0;
        }

        public long Number { get; }

        /// <summary>When it was sent.</summary>
        public long UnixMilliseconds { get; }

        /// <summary>Null for the game, and for a letter that has returned.</summary>
        public string? Sender { get; }
        public string Text { get; }
        public ReadOnlyArray<ItemStack> Stacks { get; }

        /// <summary>Until it expires; 0 for never.</summary>
        public long Seconds { get; }

        /// <summary>It is the player's own, and has come back.</summary>
        public bool IsReturned { get; }

        internal static ReadOnlyArray<Letter> CopyAll(CofferEvent* answer, Copier copier) =>
            ReadOnlyArray<Letter>.While(
            i => Native.coffer_letter(answer, i) != null, i => new Letter(Native.coffer_letter(answer, i), copier));
    }
}
