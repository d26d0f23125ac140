package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	secretPrefix = Prefix + "SECRET_"
	hostsSuffix  = "_HOSTS"

	// Redacting a shorter value would blank ordinary words and so give it away.
	minSecretLength = 4
)

// Secret is a value that may be typed on some sites and is shown nowhere.
type Secret struct {
	Name  string
	Value string
	Sites Hosts

	Password string // the end of a Value that is user:password, which is a secret by itself
}

func parseSecrets(environ map[string]string) ([]Secret, error) {
	var secrets []Secret
	for _, variable := range slices.Sorted(maps.Keys(environ)) {
		name, ok := strings.CutPrefix(variable, secretPrefix)
		if !ok || strings.HasSuffix(name, hostsSuffix) {
			continue
		}
		secret := Secret{Name: name, Value: environ[variable]}
		if len(secret.Value) < minSecretLength {
			return nil, &Error{variable, fmt.Errorf("a secret needs at least %d characters to be kept out of results", minSecretLength)}
		}
		if err := secret.Sites.UnmarshalText([]byte(environ[variable+hostsSuffix])); err != nil {
			return nil, &Error{variable + hostsSuffix, err}
		}
		secrets = append(secrets, secret)
	}
	return secrets, nil
}
