package odds

import (
	"flag"
	"log"
	"testing"
)

// TestMain seeds the property tests. Pass -rapid.seed=0 to try other cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "21"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
