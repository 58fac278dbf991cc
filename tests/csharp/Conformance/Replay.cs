using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Coffer.Tests
{
    /// <summary>The runner for the conformance suite's recordings, which steps.jq has turned into lines.</summary>
    internal static class Replay
    {
        public static bool PassesAll(string schema, IEnumerable<string> paths)
        {
            var sectionNames = Regex.Matches(File.ReadAllText(schema), @"(?:SECTION|REQUEST)\((\d+), \w+, \w+, (\w+)")
                .ToDictionary(row => Kit.Number(row.Groups[1].Value), row => row.Groups[2].Value);
            var outcomes = paths.Select(path => Passes(path, sectionNames)).ToList();
            return outcomes.Count > 0 && !outcomes.Contains(false);
        }

        private static bool Passes(string path, Dictionary<int, string> sectionNames)
        {
            string[] parts = File.ReadAllText(path).Split('\n', 2);
            string[] header = parts[0].Split(' ');
            string ticket = Tickets.Make("any secret will do, since the runner is the server", header[0],
                header[1] == "game" ? Role.Game : Role.Player, DateTimeOffset.UtcNow.AddDays(1));
            var server = new RecordedServer(ticket, sectionNames);
            using var client = new CofferClient(server);
            var kit = new Kit(client);
            client.SetUpdates(header[2] == "true" ? Updates.Merged : Updates.None);
            client.SetTimeout(Check.Patience);
            client.ConnectAsync("the runner", ticket);

            string[] steps = parts[1].Split("\n\n", StringSplitOptions.RemoveEmptyEntries);
            for (int i = 0; i < steps.Length; i++)
            {
                string[] lines = steps[i].Split('\n');
                Act(lines[0].Split(' ', 2), server, client, kit);
                client.Poll();
                IEnumerable<string> found = server.Sent.Select(line => $"sends {line}")
                    .Concat(kit.Told.Select(line => $"events {line}"))
                    .Concat(MirrorLines.Of(client).Select(line => $"mirror {line}"));
                if (Sorted(found) != Sorted(lines.Skip(1)))
                {
                    Console.WriteLine(
                        $"{path}: FAILED at step {i + 1}\n{Sorted(lines.Skip(1))}\nbut found\n{Sorted(found)}");
                    return false;
                }
                server.Sent.Clear();
                kit.Told.Clear();
            }
            Console.WriteLine($"{path}: passed to step {steps.Length}");
            return steps.Length > 0;
        }

        private static void Act(string[] action, RecordedServer server, CofferClient client, Kit kit)
        {
            switch (action[0])
            {
                case "open":
                    Check.PollUntil(() => server.IsDialled, client);
                    server.Open(FromHex(action[1]));
                    break;
                case "receive" or "alter":
                    server.Deliver(FromHex(action[1]), isAltered: action[0] == "alter");
                    break;
                case "close":
                    server.Close((Reason)Kit.Number(action[1]));
                    break;
                case "call":
                    kit.Call(action[1]);
                    break;
                default:
                    Check.Equal("frames", action[0]);
                    for (int i = 0; i < Kit.Number(action[1]); i++)
                    {
                        client.Frame();
                    }
                    break;
            }
        }

        private static string Sorted(IEnumerable<string> lines) =>
            string.Join('\n', lines.OrderBy(line => line, StringComparer.Ordinal));

        private static byte[] FromHex(string hex) =>
            Enumerable.Range(0, hex.Length / 2).Select(i => Convert.ToByte(hex.Substring(i * 2, 2), 16)).ToArray();
    }
}
