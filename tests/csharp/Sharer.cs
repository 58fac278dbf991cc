using System;
using System.Threading;
using System.Threading.Tasks;

namespace Coffer.Tests
{
    /// <summary>Moves gold in and out of the chest that several kits share, through a kill of the server.</summary>
    internal static class Sharer
    {
        private const int MovesAfterRestart = 30;

        public static void Run()
        {
            using var client = new CofferClient();
            int readies = 0;
            client.Connected += _ =>
            {
                readies++;
                Console.WriteLine("> ready");
            };
            client.ConnectAsync(Program.Variable("COFFER_SERVER"), Program.Variable("COFFER_TICKET"));
            for (int moves = 0, succeeded = 0; succeeded < MovesAfterRestart;)
            {
                PollUntil(client, () => client.State == ClientState.Ready);
                if (client.FindChest("box") is not long box)
                {
                    Await(client, client.OpenAsync("box"));
                    continue;
                }
                bool takes = ++moves % 3 == 0;
                (Slot own, Slot chest) = (Slot.Main(0), new Slot(box, null, 0));
                Answer answer = Await(client, client.MoveSomeAsync(takes ? chest : own, takes ? own : chest, 1));
                Console.WriteLine(!answer.IsOk ? $"> refused {answer.Reason.GetName()}" : takes ? "> took" : "> gave");
                succeeded += answer.IsOk && readies >= 2 ? 1 : 0;
            }
            Console.WriteLine($"> holds {client.GetConfirmed(Slot.Main(0)).Count}");
        }

        private static Answer Await(CofferClient client, Task<Answer> request)
        {
            PollUntil(client, () => request.IsCompleted);
            return request.Result;
        }

        private static void PollUntil(CofferClient client, Func<bool> isDone)
        {
            while (!isDone())
            {
                Check.That(client.State is ClientState.Connecting or ClientState.Ready, "the session goes on");
                Thread.Sleep(10);
                client.Poll();
            }
        }
    }
}
