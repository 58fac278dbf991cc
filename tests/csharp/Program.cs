using System;
using System.Linq;
using System.Reflection;

namespace Coffer.Tests
{
    /// <summary>All that the kit's tests run. The script beside it, run, gives each command what it needs.</summary>
    internal static class Program
    {
        public static string Variable(string name) =>
            Environment.GetEnvironmentVariable(name) ?? throw new InvalidOperationException($"{name} is not set");

        private static int Main(string[] arguments)
        {
            Console.OutputEncoding = new System.Text.UTF8Encoding(false);
            Console.Out.NewLine = "\n";
            switch (arguments.FirstOrDefault())
            {
                case "test":
                    return RunTests(arguments.ElementAtOrDefault(1) ?? "");
                case "living":
                    LivingWorld.Play();
                    return 0;
                case "replay":
                    return Replay.PassesAll(arguments[1], arguments.Skip(2)) ? 0 : 1;
                case "play":
                    LivePlay.Run(arguments[1]);
                    return 0;
                case "share":
                    Sharer.Run();
                    return 0;
                case "layouts":
                    Layouts.PrintAssertions();
                    return 0;
                default:
                    Console.Error.WriteLine(
                        "Usage: test [PART_OF_NAME] | living | replay SCHEMA STEPS... | play CALLS | share | layouts");
                    return 2;
            }
        }

        // A test is a public method of a class whose name ends in Tests.
        private static int RunTests(string partOfName)
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => test.Name.Contains(partOfName))
                .ToArray();
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                    Console.WriteLine($"ok {test.Name}");
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                    failed++;
                }
            }
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }
    }
}
