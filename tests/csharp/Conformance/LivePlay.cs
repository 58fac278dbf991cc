using System;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace Coffer.Tests
{
    /// <summary>The runner for the conformance suite's live play.</summary>
    internal static class LivePlay
    {
        /// <summary>The file has the play's window, and then a line for each call of each round.</summary>
        public static void Run(string path)
        {
            string[] lines = File.ReadAllLines(path);
            using var client = new CofferClient();
            var kit = new Kit(client);
            Task<Answer> login =
                client.ConnectAsync(Program.Variable("COFFER_SERVER"), Program.Variable("COFFER_TICKET"));
            Check.PollUntil(() => login.IsCompleted, client);
            Check.Equal(Reason.Ok, login.Result.Reason);
            foreach (string call in lines.Skip(1))
            {
                Check.PollUntil(() => kit.Unanswered < Kit.Number(lines[0]), client);
                kit.Call(call);
            }
            Check.PollUntil(() => kit.Unanswered == 0, client);
            kit.Call("verify");
            Check.PollUntil(() => kit.Unanswered == 0, client);
            foreach (string line in kit.Told.Concat(MirrorLines.Of(client)))
            {
                Console.WriteLine($"> {line}");
            }
        }
    }
}
