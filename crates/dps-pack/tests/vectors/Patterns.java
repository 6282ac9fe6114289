// Prints what Java's regular expressions find. With JDK 17 or later: java Patterns.java patterns.txt > patterns.tsv
//
// The first row has the texts. Each other row has a pattern, then `invalid` or a digit for each text: 1 if it is found.
// JDK 19 made \b ASCII, so a pattern with one gets a dash for each text that is not.

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

public class Patterns {
    static final String[] TEXTS = {
        "", "a", "A", "b", "z", "k", "aa", "aaa", "ab", "aB", "AB", "abab", "abc", "aab", "ba", "a b", "a\tb", "a.b", "a-b",
        "a_b", "a1", "7", "7-7", "7-8", "12", "aa1", " ", "-", "]", "[", "^", "&", "\\", "{", "}", "#", "$", "+", "~", "a{2}",
        "[Shop] 3 left", "gold: 40 coins", "<Steve> hi hi", "recipe/cake.json", "function/a/b.mcfunction", "a\n", "a\r\n",
        "a\r", "a\n\n", "\n", "\r\n", "a\nb", "a\r\nb", "a\rb", "a\u0085", "a\u2028b", "\u000b", "\u0001", "\u0007",
        "\u001b", "\u001c", "\u00a0", "\u2003", "\u00e9", "\u00c9", "\u00e9p\u00e9e", "\u00e9\u00c9", "e\u0301", "\u0663",
        "\u03b1", "\u0416", "\u4e2d", "\u01c5", "\u212a", "\u00a7a", "\u20ac", "\u00bf", "\ud83d\ude00", "a\ud83d\ude00b",
    };

    public static void main(String[] arguments) throws Exception {
        PrintStream out = new PrintStream(System.out, false, StandardCharsets.UTF_8);
        StringBuilder texts = new StringBuilder("[");
        for (String text : TEXTS) {
            texts.append(texts.length() > 1 ? ",\"" : "\"");
            for (char c : text.toCharArray()) {
                texts.append(c < ' ' || c > '~' || c == '\\' ? String.format("\\u%04x", (int) c) : String.valueOf(c));
            }
            texts.append('"');
        }
        out.print(texts + "]\n");
        for (String source : Files.readAllLines(Path.of(arguments[0]))) {
            out.print(source + "\t" + findings(source) + "\n");
        }
        out.flush();
    }

    static String findings(String source) {
        boolean hasBoundary = source.matches(".*\\\\[bB].*") && !source.startsWith("(?U)");
        try {
            Pattern pattern = Pattern.compile(source);
            StringBuilder found = new StringBuilder();
            for (String text : TEXTS) {
                boolean isAscii = text.chars().allMatch(c -> c < 128);
                found.append(hasBoundary && !isAscii ? '-' : pattern.matcher(text).find() ? '1' : '0');
            }
            return found.toString();
        } catch (PatternSyntaxException e) {
            return "invalid";
        }
    }
}
