/** A place on a grid, as in `java.awt`. */
class Point {
    int x;
    int y;

    Point(int x, int y) { setLocation(x, y); }
    Point(Point other) { setLocation(other.x, other.y); }

    double getX() { return x; }
    double getY() { return y; }
    double distance(double x, double y) { return Math.hypot(x - this.x, y - this.y); }
    double distance(Point other) { return distance(other.x, other.y); }
    boolean equals(Point other) { return other != null && x == other.x && y == other.y; }
    void setLocation(int x, int y) { this.x = x; this.y = y; }
    void translate(int dx, int dy) { setLocation(x + dx, y + dy); }
}
