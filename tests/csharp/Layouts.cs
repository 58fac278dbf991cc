using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Coffer.Tests
{
    /// <summary>
    /// Prints how this runtime lays out the raw structs, as C that compiles only if the headers agree.
    /// </summary>
    internal static class Layouts
    {
        public static void PrintAssertions()
        {
            Console.WriteLine("#include <coffer_server.h>");
            foreach (Type type in typeof(CofferClient).Assembly.GetTypes().Where(IsRawStruct))
            {
                PrintAssertion($"sizeof({type.Name})", Marshal.SizeOf(type));
                foreach (FieldInfo field in type.GetFields())
                {
                    PrintAssertion($"offsetof({type.Name}, {field.Name})", (int)Marshal.OffsetOf(type, field.Name));
                    PrintAssertion($"sizeof((({type.Name} *)0)->{field.Name})", SizeOf(field.FieldType));
                }
            }
        }

        private static bool IsRawStruct(Type type) =>
            type.Namespace == "Coffer.Interop" && type.IsValueType && !type.IsNested;

        private static int SizeOf(Type type) =>
            type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

        private static void PrintAssertion(string expression, int value) =>
            Console.WriteLine($"_Static_assert({expression} == {value}, \"C# differs\");");
    }
}
