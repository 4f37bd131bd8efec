# A scripted Gomocup engine. Its arguments set these variables, as in `sh mock.sh row=2 step=2`.
row=0         # It takes the first free point from this row on,
step=1        # in every column, or in every second one, which never makes a row of five.
choice=white  # Its answer to three stones: black, white or two.
last=white    # Its answer to five.
score=        # What it reports with each move.
turn=         # A command to run on TURN. The trial sends none, so this is for faults in games.
always=       # A command to run on every request.
quirk=        # fields, deaf, mute, standard-only, suggests, returns
log=/dev/null # Gets every line that it reads.
for setting; do export "${setting#--}"; done

taken=' '
deaf=

next_point() {
    x=0 y=$row
    while case $taken in *" $x,$y "*) true ;; *) false ;; esac do
        x=$((x + step))
        if [ $x -ge "$width" ]; then x=0 y=$(((y + step) % height)); fi
    done
    taken="$taken$x,$y "
    answer="${answer:+$answer }$x,$y"
}

read_stones() {
    taken=' ' count=0 plain=
    while read -r stone && [ "$stone" != DONE ]; do
        echo "$stone" >>"$log"
        case $stone in *,*,*) stone=${stone%,*} ;; *) plain=yes ;; esac
        taken="$taken$stone " count=$((count + 1))
    done
}

reply() {
    eval "$always"
    if [ -n "$score" ]; then echo "MESSAGE depth 1-1 ev $score n 1 n/ms 1 tm 0 pv a1"; fi
    case $quirk$command in
    suggestsTURN | suggestsBOARD) echo "SUGGEST $answer" ;;
    returns*) printf 'MESSAGE one\rDEBUG two\r%s\r' "$answer" ;;
    *) echo "$answer" ;;
    esac
    if [ "$quirk" = deaf ]; then deaf=yes; fi
}

choose() {
    case $1 in
    black) answer=SWAP ;;
    white) next_point ;;
    two) answer='12,12 13,10' taken="${taken}12,12 13,10 " ;;
    esac
}

while read -r command rest; do
    echo "$command $rest" >>"$log"
    if [ -n "$deaf" ]; then deaf=; continue; fi
    answer=
    case $command in
    START | RECTSTART) width=${rest%,*} height=${rest#*,}; echo OK ;;
    ABOUT) if [ "$quirk" = mute ]; then echo UNKNOWN; else echo 'name="Mock"'; fi ;;
    INFO) if [ "$quirk $rest" = 'standard-only rule 4' ]; then echo 'ERROR no renju here'; fi ;;
    BEGIN) next_point; reply ;;
    BOARD) read_stones; next_point; reply ;;
    TURN) taken="$taken$rest "; next_point; eval "$turn"; reply ;;
    SWAP2BOARD)
        read_stones
        case $count in 0) answer='7,7 9,10 11,7' ;; 3) choose "$choice" ;; *) choose "$last" ;; esac
        if [ "$quirk$plain" = fieldsyes ]; then answer='ERROR a field is missing'; fi
        reply ;;
    PLAY) echo "$rest" ;;
    END) exit ;;
    esac
done
