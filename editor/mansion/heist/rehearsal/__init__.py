"""Playing a route with dice, among figures who react."""
