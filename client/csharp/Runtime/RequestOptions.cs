#nullable enable
using System;
using System.Collections.Generic;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>What else a request can say. One that has no use for an option is refused.</summary>
    public sealed class RequestOptions
    {
        /// <summary>The request is refused unless each inventory is still at that revision.</summary>
        public IReadOnlyList<Guard>? Guards { get; set; }

        /// <summary>The request gets its answer, but changes nothing.</summary>
        public bool IsDryRun { get; set; }

        /// <summary>New units have exactly these tags, even none, and not the item's own.</summary>
        public IReadOnlyList<Tag>? Tags { get; set; }

        /// <summary>New units have this JSON, of up to 4096 bytes, as their data.</summary>
        public string? Data { get; set; }

        /// <summary>
        /// The game's request succeeds at most once in 14 days under this key, whichever process
        /// sends it. Later ones get its answer, with <see cref="Answer.IsRepeated"/>.
        /// </summary>
        public string? Key { get; set; }

        /// <summary>If the game's request succeeds, these bytes, up to 4096, become a Noted event.</summary>
        public byte[]? Note { get; set; }

        /// <summary>The reason, which the ledger keeps: one line of up to 1024 bytes. Support must give one.</summary>
        public string? Why { get; set; }

        /// <summary>The player's name may differ from another's only by letter case or Unicode form.</summary>
        public bool AllowsSimilarName { get; set; }

        /// <summary>The right that the request allows also ends when this session does.</summary>
        public bool EndsWithSession { get; set; }

        /// <summary>A transfer, clear, spill or mail leaves bound items.</summary>
        public bool KeepsBound { get; set; }

        /// <summary>A transfer, clear, spill or mail leaves the items with these keys, or of these kinds.</summary>
        public IReadOnlyList<string>? Keep { get; set; }

        /// <summary>One that shares no list with this one.</summary>
        internal RequestOptions Copy()
        {
            var copy = (RequestOptions)MemberwiseClone();
            copy.Guards = Guards == null ? null : new List<Guard>(Guards);
            copy.Tags = Tags == null ? null : new List<Tag>(Tags);
            copy.Note = (byte[]?)Note?.Clone();
            copy.Keep = Keep == null ? null : new List<string>(Keep);
            return copy;
        }

        /// <summary>C cannot take an option back, so all that can throw comes before the first is set.</summary>
        internal unsafe void Apply(Call call)
        {
            var guards = new List<Guard>(Guards ?? Array.Empty<Guard>());
            List<IntPtr> kept =
                new List<string>(Keep ?? Array.Empty<string>()).ConvertAll(name => (IntPtr)call.Pass(name));
            CofferTag* tags = Tags == null ? null : call.Pass(Tags);
            byte* data = call.Pass(Data);
            byte* key = call.Pass(Key);
            byte* note = call.Pass(Note);
            byte* why = call.Pass(Why);

            ClientHandle client = call.Client;
            guards.ForEach(guard => Native.coffer_guard(client, guard.Inventory, guard.Revision));
            kept.ForEach(name => Native.coffer_keep(client, (byte*)name));
            if (Tags != null)
            {
                Native.coffer_with_tags(client, tags, Arguments.SizeOf(Tags));
            }
            if (data != null)
            {
                Native.coffer_with_data(client, data);
            }
            if (key != null)
            {
                Native.coffer_with_key(client, key);
            }
            if (Note != null)
            {
                Native.coffer_with_note(client, note, (nuint)Note.Length);
            }
            if (why != null)
            {
                Native.coffer_with_why(client, why);
            }
            ApplySwitches(client);
        }

        private void ApplySwitches(ClientHandle client)
        {
            if (IsDryRun)
            {
                Native.coffer_dry_run(client);
            }
            if (AllowsSimilarName)
            {
                Native.coffer_allow_similar_name(client);
            }
            if (EndsWithSession)
            {
                Native.coffer_with_session(client);
            }
            if (KeepsBound)
            {
                Native.coffer_keep_bound(client);
            }
        }
    }
}
