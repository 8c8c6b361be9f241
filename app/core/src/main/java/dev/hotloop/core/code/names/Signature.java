package dev.hotloop.core.code.names;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A demangled C++ name, taken apart.
 *
 * @param name with its scopes, but without return type, template arguments or parameters
 * @param withArguments the name with its template arguments, though not with theirs
 * @param parameters as in "(int, std::vector const&amp;) const"; empty for C
 */
record Signature(String name, String withArguments, String parameters) {
  private static final Pattern NOISE =
      Pattern.compile("\\(anonymous namespace\\)::|\\[abi:\\w+]|(?<=::)(__cxx11|__1|_V2)::");
  private static final Pattern ROLE = Pattern.compile("([\\w -]+) (?:to|for) (.*)");
  private static final Pattern OPERATOR =
      Pattern.compile(
          "operator(\\(\\)|\\[]|<=>|->\\*?|<<=?(?!\\w)|>>=?|[<>]=?|[-+*/%^&|~!=,]+|\"\" ?\\w+| [^(<]+)");
  private static final Pattern QUALIFIERS = Pattern.compile("( const| volatile| &&?)*+");
  private static final Pattern LAMBDA =
      Pattern.compile("(?:'lambda(\\d{0,6})'|\\$_(\\d{1,6}))(::operator\\(\\))?");

  static Signature parse(String demangled) {
    String text = NOISE.matcher(demangled).replaceAll("");
    Matcher role = ROLE.matcher(text);
    if (role.matches()) {
      Signature subject = parse(role.group(2));
      String suffix = " (" + role.group(1) + ")";
      return new Signature(
          subject.name + suffix, subject.withArguments + suffix, subject.parameters);
    }
    var name = new StringBuilder();
    var withArguments = new StringBuilder();
    String parameters = "";
    Matcher operator = OPERATOR.matcher(text);
    int at = 0;
    while (at < text.length() && !text.startsWith(" requires ", at)) {
      char c = text.charAt(at);
      int end = at + 1;
      boolean startsWord = at == 0 || !Character.isJavaIdentifierPart(text.charAt(at - 1));
      if (c == 'o' && startsWord && operator.region(at, text.length()).lookingAt()) {
        end = operator.end();
        name.append(operator.group());
        withArguments.append(operator.group());
      } else if (c == '<') {
        end = groupEnd(text, at);
        withArguments.append(outline(text.substring(at, end)));
      } else if (text.startsWith("(*", at) || text.startsWith("(&", at)) {
        end = at + 2; // The name stands inside the type of the pointer that it returns.
      } else if (c == '(') {
        Matcher qualifiers = QUALIFIERS.matcher(text).region(groupEnd(text, at), text.length());
        end = qualifiers.lookingAt() ? qualifiers.end() : text.length();
        parameters = outline(text.substring(at, end));
      } else if (c == ')') {
        break;
      } else if (c == ' ') {
        // All so far was the return type.
        name.setLength(0);
        withArguments.setLength(0);
      } else {
        name.append(c);
        withArguments.append(c);
      }
      at = end;
    }
    return name.isEmpty()
        ? new Signature(text, text, "")
        : new Signature(nameLambdas(name), nameLambdas(withArguments), nameLambdas(parameters));
  }

  /** A bracketed group without the template arguments inside it. */
  private static String outline(String group) {
    var text = new StringBuilder().append(group.charAt(0));
    int at = 1;
    while (at < group.length()) {
      if (group.charAt(at) == '<') {
        at = groupEnd(group, at);
      } else {
        text.append(group.charAt(at++));
      }
    }
    return text.toString();
  }

  /** Past the bracket that closes the one at {@code start}. Inside parentheses "<" may compare. */
  private static int groupEnd(String text, int start) {
    int angles = 0;
    int parentheses = 0;
    for (int at = start; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '(' || c == ')') {
        parentheses += c == '(' ? 1 : -1;
      } else if (parentheses == 0 && (c == '<' || c == '>')) {
        angles += c == '<' ? 1 : -1;
      }
      if (angles == 0 && parentheses == 0) {
        return at + 1;
      }
    }
    return text.length();
  }

  /** The first lambda of a scope is mangled as 'lambda' or $_0, the second as 'lambda0' or $_1. */
  private static String nameLambdas(CharSequence text) {
    return LAMBDA
        .matcher(text)
        .replaceAll(lambda -> {
          if (lambda.group(2) != null) {
            return "lambda#" + (Integer.parseInt(lambda.group(2)) + 1);
          }
          String ordinal = lambda.group(1);
          return "lambda#" + (ordinal.isEmpty() ? 1 : Integer.parseInt(ordinal) + 2);
        });
  }
}
