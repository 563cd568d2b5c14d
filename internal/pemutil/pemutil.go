// Package pemutil reads certificates and keys in PEM form, as people really
// save them. No error quotes its input, which may be a private key.
package pemutil

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"strings"
)

var (
	// ErrKeyMismatch means that a key is not the one its certificate names.
	ErrKeyMismatch = errors.New("the private key does not match the certificate")
	// ErrKeyEncrypted means that a key needs a passphrase, so it cannot be checked.
	ErrKeyEncrypted = errors.New("the private key is encrypted")
)

// Canonical gives the blocks of text, in their order, in one spelling. Line
// endings and lengths, indentation, byte order marks, text between blocks and a
// missing final newline make no difference. A damaged block is an error rather
// than a shorter chain.
func Canonical(text string) (string, error) {
	blocks, err := decode(text)
	if err != nil {
		return "", err
	}
	return string(encode(blocks...)), nil
}

// ParseChain returns the certificates in text, in their order: at least one.
// Blocks of other types are skipped.
func ParseChain(text string) ([]*x509.Certificate, error) {
	blocks, err := decode(text)
	if err != nil {
		return nil, err
	}
	var chain []*x509.Certificate
	for _, block := range blocks {
		if block.Type != "CERTIFICATE" {
			continue
		}
		certificate, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return nil, fmt.Errorf("certificate %d: %w", len(chain)+1, err)
		}
		chain = append(chain, certificate)
	}
	if len(chain) == 0 {
		return nil, errors.New("no CERTIFICATE block")
	}
	return chain, nil
}

// HasPrivateKey says whether text holds a private key, whole or damaged. It
// finds a key that was pasted into a field that is not secret.
func HasPrivateKey(text string) bool { return strings.Contains(text, "PRIVATE KEY-----") }

// CheckKey checks that key, in PKCS #1, PKCS #8 or SEC 1 form, belongs to the
// first certificate of chain. A vendor that takes a passphrase lets
// [ErrKeyEncrypted] pass.
func CheckKey(chain, key string) error {
	certificates, err := ParseChain(chain)
	if err != nil {
		return err
	}
	blocks, err := decode(key)
	if err != nil {
		return fmt.Errorf("private key: %w", err)
	}
	i := slices.IndexFunc(blocks, func(b *pem.Block) bool { return strings.HasSuffix(b.Type, "PRIVATE KEY") })
	if i < 0 {
		return errors.New("no PRIVATE KEY block")
	}
	block := blocks[i]
	if block.Type == "ENCRYPTED PRIVATE KEY" || strings.Contains(block.Headers["Proc-Type"], "ENCRYPTED") {
		return ErrKeyEncrypted
	}
	if !isKey(block.Bytes) {
		return errors.New("the private key is damaged or of an unknown type")
	}
	for n, certificate := range certificates {
		if _, err := tls.X509KeyPair(encode(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw}), encode(block)); err != nil {
			continue
		}
		if n > 0 {
			return fmt.Errorf("%w: it matches certificate %d of the chain, which must come first", ErrKeyMismatch, n+1)
		}
		return nil
	}
	return ErrKeyMismatch
}

func isKey(der []byte) bool {
	_, pkcs8 := x509.ParsePKCS8PrivateKey(der)
	_, pkcs1 := x509.ParsePKCS1PrivateKey(der)
	_, sec1 := x509.ParseECPrivateKey(der)
	return pkcs8 == nil || pkcs1 == nil || sec1 == nil
}

const begin, end = "-----BEGIN ", "-----END "

func decode(text string) ([]*pem.Block, error) {
	// Cutting at each BEGIN also parts files that were joined without a newline,
	// and keeps pem.Decode from skipping a damaged block in silence.
	pieces := strings.Split(text, begin)[1:]
	if len(pieces) == 0 {
		return nil, errors.New(`not PEM text: no "-----BEGIN" line`)
	}
	if strings.Count(text, end) > len(pieces) {
		return nil, errors.New(`a PEM block has no "-----BEGIN" line`)
	}
	blocks := make([]*pem.Block, len(pieces))
	for i, piece := range pieces {
		lines := strings.FieldsFunc(begin+piece, func(r rune) bool { return r == '\n' || r == '\r' || r == '\ufeff' })
		for j, line := range lines {
			lines[j] = strings.TrimSpace(line)
		}
		if blocks[i], _ = pem.Decode([]byte(strings.Join(lines, "\n"))); blocks[i] == nil || len(blocks[i].Bytes) == 0 {
			return nil, fmt.Errorf("PEM block %d is cut off or damaged", i+1)
		}
	}
	return blocks, nil
}

func encode(blocks ...*pem.Block) []byte {
	var text []byte
	for _, block := range blocks {
		text = append(text, pem.EncodeToMemory(block)...)
	}
	return text
}
