package bigiptest

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/rsa"
	"crypto/sha1" //nolint:gosec // the device's checksum
	"crypto/sha256"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

const (
	uploadRoot      = "/mgmt/shared/file-transfer/uploads/"
	uploadDirectory = "/var/config/rest/downloads/"
	maxChunk        = 1 << 20
)

func checksum(content []byte) string {
	return fmt.Sprintf("SHA1:%d:%x", len(content), sha1.Sum(content)) //nolint:gosec // the device's checksum
}

func (d *device) upload(name, contentRange string, chunk []byte) (any, error) {
	if d.byHand && contentRange == "" {
		contentRange = fmt.Sprintf("0-%d/%d", len(chunk)-1, len(chunk))
	}
	var first, last, total int
	_, err := fmt.Sscanf(contentRange, "%d-%d/%d", &first, &last, &total)
	switch {
	case strings.Contains(name, "/"):
		return nil, unregistered(uploadRoot + name)
	case err != nil, first < 0, last >= total, last-first+1 != len(chunk), first > len(d.uploads[name]):
		return nil, gateway(http.StatusBadRequest, "Content-Range header is missing or does not match the chunk: "+strconv.Quote(contentRange))
	case len(chunk) > maxChunk:
		return nil, gateway(http.StatusBadRequest, "Chunk size is larger than the maximum allowed")
	}
	d.uploads[name] = append(d.uploads[name][:first:first], chunk...)
	return props{"remainingByteCount": total - last - 1, "totalByteCount": total, "localFilePath": uploadDirectory + name}, nil
}

// removeUpload is unix-rm, which reports a failure in a 200 reply.
func (d *device) removeUpload(body props) (any, error) {
	if body.text("command") != "run" {
		return nil, invalidValue("command", body["command"])
	}
	file := body.text("utilCmdArgs")
	reply := props{"kind": "tm:util:unix-rm:runstate", "command": "run", "utilCmdArgs": file}
	if name, ok := strings.CutPrefix(file, uploadDirectory); ok && d.uploads[name] != nil {
		delete(d.uploads, name)
	} else {
		reply["commandResult"] = "/bin/rm: cannot remove '" + file + "': No such file or directory\n"
	}
	return reply, nil
}

func uploadName(sourcePath string) string {
	_, name, _ := strings.Cut(sourcePath, uploadDirectory)
	return name
}

// importFile reads the upload that sourcePath names into a file object.
func importFile(e *edit) error {
	o := e.next
	if e.old != nil && !e.body.has("sourcePath") {
		return nil
	}
	source := e.text("sourcePath")
	if o.content = e.uploads[uploadName(source)]; o.content == nil || !strings.HasPrefix(source, "file:") {
		return refuse("01070712", "Failed! exit_code (37): cannot read the source (%s) of %s.", source, o.path)
	}
	if e.old == nil {
		o.props["createTime"] = e.timestamp()
	}
	o.props["checksum"], o.props["size"] = checksum(o.content), len(o.content)
	o.props["revision"], o.props["lastUpdateTime"] = get[int](o.props, "revision")+1, e.timestamp()
	if o.kind.space == certificates || o.kind.space == keys {
		return describeKeyFile(e)
	}
	return nil
}

func describeKeyFile(e *edit) error {
	o := e.next
	public, ok := publicKey(o)
	if !ok || public == nil && e.text("passphrase") == "" {
		return refuse("01070712", "Certificate/Key has unknown format or security type (%s).", o.path)
	}
	algorithm, bits := "rsa", 2048
	switch key := public.(type) {
	case *rsa.PublicKey:
		bits = key.N.BitLen()
	case *ecdsa.PublicKey:
		algorithm, bits = "ec", key.Params().BitSize
	}
	if o.kind.space == keys {
		o.props["keyType"], o.props["keySize"], o.props["securityType"] = algorithm+"-private", bits, "normal"
		if public == nil {
			o.props["securityType"] = "password"
		}
		return nil
	}
	chain := parseCertificates(o.content)
	leaf := chain[0]
	o.props["keyType"], o.props["isBundle"] = algorithm+"-public", strconv.FormatBool(len(chain) > 1)
	o.props["subject"], o.props["issuer"], o.props["expirationDate"] = leaf.Subject.String(), leaf.Issuer.String(), leaf.NotAfter.Unix()
	var names []string
	for _, name := range leaf.DNSNames {
		names = append(names, "DNS:"+name)
	}
	for _, ip := range leaf.IPAddresses {
		names = append(names, "IP Address:"+ip.String())
	}
	o.props["subjectAlternativeName"] = strings.Join(names, ", ")
	o.props["fingerprint"] = "SHA256/" + strings.ReplaceAll(fmt.Sprintf("% X", sha256.Sum256(leaf.Raw)), " ", ":")
	return nil
}

func parseCertificates(content []byte) []*x509.Certificate {
	var chain []*x509.Certificate
	for block, rest := pem.Decode(content); block != nil; block, rest = pem.Decode(rest) {
		if block.Type != "CERTIFICATE" {
			continue
		}
		certificate, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return nil
		}
		chain = append(chain, certificate)
	}
	return chain
}

// publicKey gives the public half of a certificate or key. An encrypted key is
// not opened: it is valid, with a nil public half.
func publicKey(o *object) (public crypto.PublicKey, valid bool) {
	if o.kind.space == certificates {
		if chain := parseCertificates(o.content); len(chain) > 0 {
			return chain[0].PublicKey, true
		}
		return nil, false
	}
	for block, rest := pem.Decode(o.content); block != nil; block, rest = pem.Decode(rest) {
		var key any
		var err error
		switch {
		case block.Type == "ENCRYPTED PRIVATE KEY", block.Headers["DEK-Info"] != "":
			return nil, true
		case block.Type == "RSA PRIVATE KEY":
			key, err = x509.ParsePKCS1PrivateKey(block.Bytes)
		case block.Type == "EC PRIVATE KEY":
			key, err = x509.ParseECPrivateKey(block.Bytes)
		case block.Type == "PRIVATE KEY":
			key, err = x509.ParsePKCS8PrivateKey(block.Bytes)
		}
		if signer, ok := key.(crypto.Signer); ok && err == nil {
			return signer.Public(), true
		}
	}
	return nil, false
}

// paired reports whether a key may be the one of a certificate.
func paired(certificate, key *object) bool {
	if certificate.builtIn || key.builtIn {
		return certificate.builtIn && key.builtIn
	}
	want, _ := publicKey(certificate)
	public, _ := publicKey(key)
	got, known := public.(interface{ Equal(crypto.PublicKey) bool })
	return !known || got.Equal(want)
}
