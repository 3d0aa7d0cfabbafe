package protocol

import (
	"errors"

	"github.com/go-faster/jx"
)

var errNotPlain = errors.New("not a plain move")

// parseMove is a short cut past encoding/json for the fields that moves have, written plainly.
// If it reports false the command is to be read again, the long way, which also explains any fault.
func (c *Command) parseMove(message []byte) bool {
	for _, b := range message {
		if b < ' ' || b > '~' || b == '\\' {
			return false
		}
	}
	d := jx.GetDecoder()
	defer jx.PutDecoder(d)
	d.ResetBytes(message)
	err := d.ObjBytes(func(d *jx.Decoder, key []byte) (err error) {
		switch string(key) {
		case "type":
			c.Type, err = d.Str()
		case "id":
			c.ID, err = readNumber(d)
		case "amount":
			c.Amount, err = readNumber(d)
		case "seat":
			c.Seat, err = readPointer(d.Int)
		case "round":
			c.Round, err = readPointer(d.Int)
		case "turn":
			c.Turn, err = readPointer(d.Int)
		case "entropy":
			c.Entropy, err = readPointer(d.Str)
		default:
			err = errNotPlain
		}
		return err
	})
	return err == nil && c.Type != "" && jx.Valid(message)
}

func readNumber(d *jx.Decoder) (Number, error) {
	if d.Next() != jx.Number {
		return "", errNotPlain
	}
	number, err := d.Num()
	return Number(number), err
}

func readPointer[T any](read func() (T, error)) (*T, error) {
	value, err := read()
	return &value, err
}
