using System.Collections.Generic;
using System.Linq;

namespace Coffer.Tests
{
    /// <summary>All that a client holds, in the conformance suite's words.</summary>
    internal static class MirrorLines
    {
        // A client can only be asked about a flag or a followed player by name.
        private const string RecordedFlag = "anvil";
        private const string FollowedPlayer = "ann";

        public static List<string> Of(CofferClient client)
        {
            var lines = new List<string>();
            AddInventory(lines, "own", client.Own);
            foreach (long handle in client.OpenChests)
            {
                AddInventory(lines, "open", client.GetInventory(handle));
            }
            foreach (long handle in client.ShownInventories)
            {
                AddInventory(lines, "watched", client.GetInventory(handle));
            }
            AddInventory(lines, "followed", client.GetFollowed(Owner.Player(FollowedPlayer)));
            for (int i = 0; i < client.Own?.Belt.Count; i++)
            {
                if (client.Own.Belt[i] is Slot slot)
                {
                    lines.Add($"belt {i} {client.GetConfirmed(slot).Item!.Key}");
                }
            }
            if (client.HasFlag(RecordedFlag))
            {
                lines.Add($"flag {RecordedFlag}");
            }
            if (client.Trade is Trade trade)
            {
                lines.Add($"trade {trade.Partner} {(trade.HasAccepted ? 1 : 0)} {(trade.PartnerHasAccepted ? 1 : 0)}");
                lines.AddRange(trade.OwnOffers.Select(offer => $"gives {offer.Item!.Key} {offer.Count}"));
                lines.AddRange(trade.PartnerOffers.Select(offer => $"gets {offer.Item!.Key} {offer.Count}"));
            }
            return lines;
        }

        private static void AddInventory(List<string> lines, string kind, Inventory? inventory)
        {
            if (inventory == null)
            {
                return;
            }
            string owner = kind == "own" ? kind : $"{kind}:{inventory.Name}";
            lines.Add($"inventory {owner} revision {inventory.Revision}");
            IEnumerable<Container> all = inventory.Containers.Concat(inventory.Held);
            // An open bag is described with its stack.
            foreach (Container container in all.Where(container => !container.Key.Contains('/')))
            {
                if (container.IsLocked)
                {
                    lines.Add($"locked {owner} {container.Key}");
                }
                AddStacks(lines, $"{owner} {container.Key}:", container.Stacks);
            }
        }

        private static void AddStacks(List<string> lines, string place, ReadOnlyArray<ItemStack> stacks)
        {
            for (int i = 0; i < stacks.Count; i++)
            {
                if (stacks[i] is { Item: Item item } stack)
                {
                    lines.Add($"stack {place}{i} {item.Key} {stack.Count}" +
                        (stack.Serial == 0 ? "" : $" serial {stack.Serial}") +
                        (stack.IsTurned ? " turned" : "") +
                        string.Concat(stack.Tags.Select(tag => $" tag {tag.Name} {tag.Value}")) +
                        (stack.BoundTo == null ? "" : $" bound {stack.BoundTo}") +
                        (stack.Data == null ? "" : $" data {stack.Data}"));
                    AddStacks(lines, $"{place}{i}/", stack.Contents);
                }
            }
        }
    }
}
