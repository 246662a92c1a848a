/* Write the loop, then:
 *     cc starter.c -o mine
 *     perceptron grade --program ./mine
 */
#include <stdio.h>

#define MOST 100

int count, n;
long eta, x[MOST][MOST], y[MOST]; /* x[i][j] is feature j of sample i */
long w[MOST], b;                  /* these start at zero */

/* Call this after each update. */
void show(void) {
    for (int j = 0; j < n; j++) printf("%ld ", w[j]);
    printf("%ld\n", b);
    fflush(stdout);
}

int main(void) {
    if (scanf("%d %d %ld", &count, &n, &eta) != 3) return 1;
    if (count > MOST || n > MOST) return 1;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < n; j++)
            if (scanf("%ld", &x[i][j]) != 1) return 1;
        if (scanf("%ld", &y[i]) != 1) return 1;
    }

    /* Your loop goes here. */

    return 0;
}
