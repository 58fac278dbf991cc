using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Coffer.Tests
{
    /// <summary>The built assembly keeps to what an ahead-of-time compiler such as IL2CPP can take.</summary>
    internal static class AssemblyTests
    {
        private const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Assembly Library = typeof(CofferClient).Assembly;

        public static void ItUsesNoReflectionAndMakesNoCode()
        {
            Check.Lists("netstandard", Library.GetReferencedAssemblies().Select(assembly => assembly.Name));
            Check.Lists("", FindReflection(Library));
            // This one shows that the search can find some.
            Check.That(FindReflection(typeof(AssemblyTests).Assembly).Contains("System.Type.GetMethods"),
                "it is found here");
        }

        public static void EachCallbackIsAMarkedStaticMethod()
        {
            MethodInfo[] callbacks = Library.GetTypes()
                .Where(type => type.Namespace == "Coffer.Interop" && !type.IsNested && !type.IsGenericType)
                .SelectMany(type => type.GetFields(Static))
                .Where(field => field.FieldType.IsDefined(typeof(UnmanagedFunctionPointerAttribute)))
                .Select(field => ((Delegate)field.GetValue(null)).Method)
                .ToArray();
            Check.Equal(9, callbacks.Length);
            Check.That(callbacks.All(method => method.IsStatic && method.CustomAttributes.Any(
                attribute => attribute.AttributeType.Name == "MonoPInvokeCallbackAttribute")), "each is marked");
        }

        public static void EachRawCallIsExported() => Marshal.PrelinkAll(Library.GetType("Coffer.Interop.Native"));

        // Goes through the metadata's table of the members that the assembly uses from others.
        private static IEnumerable<string> FindReflection(Assembly assembly)
        {
            var forbidden = new Regex(@"^System\.((Type|Activator|AppDomain|Enum)\.|Attribute\.Get|Object\.GetType|" +
                @"Delegate\.(Create|Dynamic)|Reflection|Linq\.Expressions|Dynamic|Runtime\.Serialization|" +
                @"Runtime\.InteropServices\.Marshal\.(SizeOf|PtrToStructure|StructureToPtr|GetDelegate))");
            Type[] typeArguments = Enumerable.Repeat(typeof(int), 9).ToArray();
            for (int token = 0x0a000001; ; token++)
            {
                MemberInfo member;
                try
                {
                    member = assembly.ManifestModule.ResolveMember(token, typeArguments, typeArguments);
                }
                catch (ArgumentOutOfRangeException)
                {
                    yield break;
                }
                string name = $"{member.DeclaringType.Namespace}.{member.DeclaringType.Name}.{member.Name}";
                if (forbidden.IsMatch(name) && !name.EndsWith("Attribute..ctor", StringComparison.Ordinal))
                {
                    yield return name;
                }
            }
        }
    }
}
