using System;
using System.Threading;
using System.Threading.Tasks;

namespace Coffer.Tests
{
    /// <summary>A frame in which nothing changed allocates nothing.</summary>
    internal static class GarbageTests
    {
        // It comes from cofferd, which can send its periodic snapshots each second.
        public static void IdleFramesAndPeriodicSnapshotsMakeNoGarbage()
        {
            using CofferClient game = Join("game", Role.Game);
            string name = Guid.NewGuid().ToString();
            using CofferClient player = Join(name, Role.Player);
            var owner = Owner.Player(name);
            Ok(game, game.SendBatchAsync(new Batch()
                .Add(owner, "gold", 5)
                .Add(owner, "sword", 1, new RequestOptions { Data = "{}" })
                .SetSlot(owner, "bags", 0, "pouch", 1)
                .SetSlot(owner, "bags/back", 1, "wood", 7)
                .CreateChest(name, null, 4, isPublic: true)
                .Add(Owner.Chest(name), "sword", 1)));
            Ok(player, player.SetBeltAsync(0, Slot.Main(1)));
            Ok(player, player.OpenAsync(name));
            int snapshots = 0;
            player.SnapshotApplied += e => snapshots += e.Cause == Cause.Periodic ? 1 : 0;

            // Some runtimes allocate when they first run a method.
            long drawn = 0;
            Check.PollUntil(() => (drawn = Frame(player)) > 0 && snapshots == 1);
            long before = GC.GetAllocatedBytesForCurrentThread();
            int sameFrames = 0;
            int frames = 0;
            for (; snapshots == 1 && frames < 60_000; frames++)
            {
                Thread.Sleep(1);
                sameFrames += Frame(player) == drawn ? 1 : 0;
            }
            long after = GC.GetAllocatedBytesForCurrentThread();
            Check.Equal((0L, frames, 2), (after - before, sameFrames, snapshots));

            player.ClickAsync(Slot.Main(0));
            Check.That(GC.GetAllocatedBytesForCurrentThread() > after, "this runtime counts allocations");
        }

        // Returns a sum over all that it drew.
        private static long Frame(CofferClient player)
        {
            player.Poll();
            long sum = Draw(player, Slot.Own) + Draw(player.GetPredicted(Slot.Cursor));
            foreach (long chest in player.OpenChests)
            {
                sum += Draw(player, chest);
            }
            foreach (Recipe recipe in player.Catalog.Recipes)
            {
                sum += player.GetCraftable(recipe.Key) + Draw(recipe.Outputs[0]);
            }
            sum += Draw(player.GetConfirmed(player.GetPredictedBelt(0)!.Value)) + player.Own!.CountOf("gold");
            sum += player.GetPredictedCount("wood") + player.Catalog.FindItem("gold")!.Name.Length;
            player.Frame();
            return sum;
        }

        private static long Draw(CofferClient player, long inventory)
        {
            long sum = 0;
            foreach (Container container in player.GetInventory(inventory)!.Containers)
            {
                for (int i = 0; i < container.Stacks.Count; i++)
                {
                    sum += Draw(player.GetPredicted(new Slot(inventory, container.Key, i)));
                }
            }
            return sum;
        }

        private static long Draw(ItemStack stack)
        {
            long sum = stack.Item is Item item ? item.Key.Length + item.Name.Length + stack.Count : 0;
            foreach (ItemStack inside in stack.Contents)
            {
                sum += Draw(inside);
            }
            return sum + stack.GetTag("wear") + (stack.Data?.Length ?? 0);
        }

        private static CofferClient Join(string name, Role role)
        {
            var client = new CofferClient();
            Ok(client, client.ConnectAsync(Program.Variable("COFFER_SERVER"),
                Tickets.Make(Tickets.DevSecret, name, role, DateTimeOffset.UtcNow.AddHours(1))));
            return client;
        }

        private static void Ok(CofferClient client, Task<Answer> request)
        {
            Check.PollUntil(() => request.IsCompleted, client);
            Check.Equal("ok", request.Result.ToString());
        }
    }
}
