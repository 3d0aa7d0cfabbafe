package table

import (
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

const secretLength = 26

// newSecret is 130 random bits, as letters and digits that survive any link or chat program.
func newSecret() string { return strings.ToLower(rand.Text()[:secretLength]) }

// CleanID gives a table's id as it is stored, and false for text that cannot be one.
func CleanID(text string) (string, bool) {
	id := strings.ToLower(text)
	return id, len(id) == secretLength && strings.TrimLeft(id, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// hashSecret needs no salt or stretching, since a secret is too long to guess.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// About 30 ms, which the host's own table waits when the password changes.
const passwordIterations = 210_000

// hashPassword gives "" for no password.
func hashPassword(password string) string {
	if password == "" {
		return ""
	}
	return stretch(password, rand.Text(), passwordIterations)
}

func passwordMatches(password, hash string) bool {
	fields := strings.Split(hash, "$")
	if len(fields) != 4 {
		return false
	}
	iterations, err := strconv.Atoi(fields[1])
	return err == nil && subtle.ConstantTimeCompare([]byte(stretch(password, fields[2], iterations)), []byte(hash)) == 1
}

func stretch(password, salt string, iterations int) string {
	key, err := pbkdf2.Key(sha256.New, password, []byte(salt), iterations, sha256.Size)
	if err != nil {
		panic(err) // only for a key length that is out of range
	}
	return fmt.Sprintf("pbkdf2-sha256$%d$%s$%x", iterations, salt, key)
}
