package dev.hotloop.core.code.names;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.testing.Fuzz;
import dev.hotloop.core.testing.TestProjects;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignatureTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          geo::V<int>::operator()(int) const | geo::V::operator()
          unsigned long ns::f<std::pair<int, char>>(int) | ns::f
          (anonymous namespace)::g[abi:cxx11]() | g
          std::__cxx11::basic_string<char>::~basic_string() | std::basic_string::~basic_string
          main::$_1::operator()(int, int) const | main::lambda#2
          auto f<int>(int) const::'lambda0'(auto)::operator()<int>(auto) const | f::lambda#2
          bool operator<<int>(A<int> const&, A<int> const&) | operator<
          std::ostream& std::operator<<<std::char_traits<char>>(std::ostream&, char) | std::operator<<
          operator<<(std::ostream&, A const&) | operator<<
          A::operator>(A const&) && | A::operator>
          A::operator->() | A::operator->
          operator new[](unsigned long) | operator new[]
          A::operator unsigned int() const | A::operator unsigned int
          std::enable_if<(3 > 2), void>::type h<3>() | h
          decltype(fp->x) get<A*>(A*) | get
          void (*pick<int>(int))(char) | pick
          void k<int>(int) requires Small<T> | k
          cooperator(int) | cooperator
          non-virtual thunk to B::f() | B::f (non-virtual thunk)
          """)
  void keepsOnlyScopesAndName(String demangled, String name) {
    assertThat(Signature.parse(demangled).name()).isEqualTo(name);
  }

  @Test
  void manyQualifiersDoNotOverflowTheStack() {
    assertThat(Signature.parse("a::f()" + " const".repeat(20_000)).name()).isEqualTo("a::f");
  }

  @Test
  void anyTextIsTakenApart(@TempDir Path folder) {
    Fuzz.edit(
        TestProjects.write(
            folder.resolve("name"),
            "non-virtual thunk to auto a::f<(3 > 2)>(int (*)(char)) const &&::'lambda0'(auto)::operator()<int>(auto) const"),
        file -> assertThat(Signature.parse(Files.readString(file, ISO_8859_1))).isNotNull());
  }
}
