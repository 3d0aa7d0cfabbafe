package journal

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tableserver/internal/testkit"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "15")
	os.Exit(m.Run())
}

func newPath(t *testing.T) Path { return Path(filepath.Join(t.TempDir(), "j-")) }

func readAll(p Path, from int64) (bodies []string, err error) {
	err = p.Read(from, func(number int64, body []byte) error {
		if number != from+int64(len(bodies)) {
			return fmt.Errorf("record %d is out of place", number)
		}
		bodies = append(bodies, string(body))
		return nil
	})
	return bodies, err
}

// write goes on from a number as after a restart, and so starts a file.
func write(t *testing.T, p Path, from int64, bodies ...string) {
	t.Helper()
	j, err := p.Open(from)
	testkit.Check(t, err)
	defer j.Close()
	for _, body := range bodies {
		_, err := j.Append([]byte(body))
		testkit.Check(t, err)
	}
}

func wantRecords(t *testing.T, p Path, want ...string) {
	t.Helper()
	if got, err := readAll(p, 1); err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %q (%v), want %q", got, err, want)
	}
}

func TestItKeepsAllThatIsNotDiscardedAndLittleElse(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		p, from, kept := newPath(outer), int64(1), []string(nil)
		j, _ := p.Open(from)
		defer func() { j.Close() }()
		t.Repeat(map[string]func(*rapid.T){
			"append": func(t *rapid.T) {
				body := bytes.Repeat([]byte{rapid.Byte().Draw(t, "byte")}, rapid.SampledFrom([]int{0, 1, 900, leastGrowth, fileBytes / 2}).Draw(t, "size"))
				if number, err := j.Append(body); err != nil || number != from+int64(len(kept)) {
					t.Fatalf("got record %d (%v)", number, err)
				}
				kept = append(kept, string(body))
			},
			"discard": func(t *rapid.T) {
				count := rapid.IntRange(0, len(kept)).Draw(t, "count")
				from, kept = from+int64(count), kept[count:]
				testkit.Check(outer, j.DiscardBefore(from))
				if firsts, _ := p.firsts(); (len(kept) == 0 && len(firsts) > 0) || (len(firsts) > 1 && firsts[1] <= from) {
					t.Fatalf("files %v are left for %d records from %d", firsts, len(kept), from)
				}
			},
			"restart": func(*rapid.T) {
				j.Close()
				j, _ = p.Open(from + int64(len(kept)))
			},
			"": func(t *rapid.T) {
				if got, err := readAll(p, from); err != nil || !slices.Equal(got, kept) {
					t.Fatalf("read %d of %d records (%v)", len(got), len(kept), err)
				}
			},
		})
	})
}

func TestALastRecordCutShortAnywhereIsAsIfNeverWritten(t *testing.T) {
	whole := appendRecord(nil, 1, []byte("one"))
	both := appendRecord(whole, 2, []byte("two"))
	for size := len(whole); size < len(both); size++ {
		for _, zeros := range []int{0, 100} {
			p := newPath(t)
			testkit.Check(t, os.WriteFile(p.file(1), append(slices.Clone(both[:size]), make([]byte, zeros)...), 0o600))
			wantRecords(t, p, "one")
			write(t, p, 2, "again")
			wantRecords(t, p, "one", "again")
		}
	}
}

func TestAFlippedBitBeforeTheLastRecordIsDamage(t *testing.T) {
	p := newPath(t)
	write(t, p, 1, "one", "two")
	write(t, p, 3, "three")
	good, _ := os.ReadFile(p.file(1))
	for i := range 2 * (headerBytes + len("one")) {
		spoilt := slices.Clone(good)
		spoilt[i] ^= 4
		testkit.Check(t, os.WriteFile(p.file(1), spoilt, 0o600))
		if got, err := readAll(p, 1); !errors.Is(err, ErrDamaged) {
			t.Fatalf("with byte %d spoilt it read %q (%v)", i, got, err)
		}
	}
}

func TestAFileOfSomethingElseIsDamage(t *testing.T) {
	p := newPath(t)
	testkit.Check(t, os.WriteFile(p.file(1), []byte("this was never a journal"), 0o600))
	if got, err := readAll(p, 1); !errors.Is(err, ErrDamaged) {
		t.Fatalf("it read %q (%v)", got, err)
	}
}

func TestAMissingFileIsDamage(t *testing.T) {
	for _, missing := range []int64{1, 2} {
		p := newPath(t)
		for number := range int64(3) {
			write(t, p, number+1, "record")
		}
		testkit.Check(t, os.Remove(p.file(missing)))
		if got, err := readAll(p, 1); !errors.Is(err, ErrDamaged) {
			t.Fatalf("without file %d it read %q (%v)", missing, got, err)
		}
	}
}

func TestARecordThatFailedButArrivedIsReplaced(t *testing.T) {
	p := newPath(t)
	j, _ := p.Open(1)
	defer j.Close()
	_, err := j.Append([]byte("one"))
	testkit.Check(t, err)

	writable := j.file.File
	_, err = writable.WriteAt(appendRecord(nil, 2, []byte("a long one that is in doubt")), j.end)
	testkit.Check(t, err)
	j.file.File, _ = os.Open(p.file(1))
	if _, err := j.Append([]byte("a long one that is in doubt")); err == nil {
		t.Fatal("a write that failed was not reported")
	}
	testkit.Check(t, j.file.Close())
	j.file.File = writable

	_, err = j.Append([]byte("two"))
	testkit.Check(t, err)
	wantRecords(t, p, "one", "two")
}

func FuzzRead(f *testing.F) {
	f.Add(appendRecord(appendRecord(nil, 1, []byte("one")), 2, nil))
	f.Add(append(appendRecord(nil, 1, []byte("one")), 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 2, 0, 0, 0, 0, 0, 0, 0))
	f.Fuzz(func(t *testing.T, data []byte) {
		p := newPath(t)
		testkit.Check(t, os.WriteFile(p.file(1), data, 0o600))
		bodies, _ := readAll(p, 1)
		var again []byte
		for i, body := range bodies {
			again = appendRecord(again, int64(i+1), []byte(body))
		}
		if !bytes.HasPrefix(data, again) {
			t.Fatalf("it read %q, which is not there", bodies)
		}
	})
}
