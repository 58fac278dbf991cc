#nullable enable
using Coffer.Interop;

namespace Coffer
{
    /// <summary>An open trade, as it was when it was read.</summary>
    public sealed unsafe class Trade
    {
        internal Trade(CofferTrade* trade, ClientHandle client, Copier copier)
        {
            Partner = Utf8.Read(trade->partner);
            Revision = trade->revision;
            HasAccepted = trade->has_accepted != 0;
            PartnerHasAccepted = trade->partner_has_accepted != 0;
            OwnOffers = copier.CopyStacks(i => Native.coffer_own_offer(client, i));
            OwnOfferSlots = ReadOnlyArray<Slot>.Of(
                OwnOffers.Count, i => copier.Copy(Native.coffer_own_offer_slot(client, (nuint)i)));
            PartnerOffers = copier.CopyStacks(i => Native.coffer_partner_offer(client, i));
        }

        public string Partner { get; }

        /// <summary>Accept with the revision that the player saw.</summary>
        public long Revision { get; }
        public bool HasAccepted { get; }
        public bool PartnerHasAccepted { get; }

        /// <summary>Each with the count that is offered.</summary>
        public ReadOnlyArray<ItemStack> OwnOffers { get; }

        /// <summary>Where each of <see cref="OwnOffers"/> lies.</summary>
        public ReadOnlyArray<Slot> OwnOfferSlots { get; }
        public ReadOnlyArray<ItemStack> PartnerOffers { get; }
    }
}
